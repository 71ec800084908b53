// A whole fleet on this machine, in a scratch folder: Temporal's development server, two workers and a repository.
import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, realpathSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Client, Connection } from '@temporalio/client'
import type { Task } from './activities.ts'
import { startModel } from './scripted.ts'
import { answer, question, type runTask } from './workflow.ts'

export interface Fleet {
  folder: string
  workers: ChildProcess[]
  /** Runs a task to its end. `decide` answers its questions. */
  run(task: Task, decide: (text: string) => boolean): Promise<string>
  stop(): Promise<void>
}

function makeRepository(folder: string): string {
  const repository = join(folder, 'project')
  const git = (...args: string[]): unknown => execFileSync('git', args, { cwd: repository })
  execFileSync('git', ['init', '-q', repository])
  writeFileSync(join(repository, 'notes.txt'), '')
  git('init', '-q', '--bare', '../remote.git')
  git('remote', 'add', 'origin', join(folder, 'remote.git'))
  for (const setting of ['user.name=Fleet', 'user.email=fleet@example.invalid', 'commit.gpgSign=false'])
    git('config', ...setting.split('='))
  git('add', '.')
  git('commit', '-qm', 'Start')
  return repository
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

export async function startFleet(): Promise<Fleet> {
  if (spawnSync('temporal', ['--version']).error)
    throw new Error('This needs `temporal` on the PATH: see https://docs.temporal.io/cli')
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'belay-fleet-')))
  const [port, model] = await Promise.all([freePort(), startModel()])
  const env = {
    ...process.env,
    TEMPORAL_ADDRESS: `127.0.0.1:${port}`,
    FLEET_REPOSITORY: makeRepository(folder),
    FLEET_WORKTREES: join(folder, 'worktrees'),
    FLEET_MODEL: 'openai:scripted',
    OPENAI_BASE_URL: `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`,
    OPENAI_API_KEY: 'none',
    BELAY_HOME: join(folder, 'state'),
    XDG_CONFIG_HOME: join(folder, 'config'),
  }
  const server = spawn('temporal', ['server', 'start-dev', '--headless', '--ip', '127.0.0.1', '--port', `${port}`], {
    env,
    stdio: 'ignore',
  })
  const workers: ChildProcess[] = []
  process.on('exit', () => [...workers, server].map((child) => child.kill()))
  const connection = await Connection.connect({ address: env.TEMPORAL_ADDRESS, connectTimeout: '60s' })
  const client = new Client({ connection })
  for (const _ of [1, 2])
    workers.push(
      spawn(process.execPath, ['--import', 'tsx', 'worker.ts'], { cwd: import.meta.dirname, env, stdio: 'inherit' }),
    )

  return {
    folder,
    workers,
    async run(task, decide) {
      const handle = await client.workflow.start<typeof runTask>('runTask', {
        taskQueue: 'fleet',
        workflowId: task.id,
        args: [task],
      })
      const result = handle.result()
      for (;;) {
        const ended = await Promise.race([result, sleep(1000)])
        if (ended) return ended
        // No worker may be there to answer just now.
        const open = await handle.query(question).catch(() => undefined)
        if (open) await handle.signal(answer, open.key, decide(open.text))
      }
    },
    async stop() {
      const end = (child: ChildProcess): unknown => child.kill() && once(child, 'exit')
      await Promise.all(workers.map(end))
      await Promise.all([connection.close(), end(server), model.close()])
    },
  }
}

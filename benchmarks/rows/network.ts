import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { interleave, run, timed } from '../measure.ts'
import type { Result } from '../report.ts'
import { BELAY, folder, openRuntime, repository } from '../scratch.ts'
import { configured, HOOK } from './hooks.ts'

const PACKAGES = 200

/** A process of its own, so that it takes no time from the one that relays. */
const REGISTRY = `
const [, root] = process.argv
const server = require('http').createServer(({ url, headers }, out) => {
  const name = url.slice(1)
  if (name.endsWith('.tgz')) return out.end(require('fs').readFileSync(root + '/' + name))
  const version = { name, version: '1.0.0', dist: { tarball: 'http://' + headers.host + '/' + name + '.tgz' } }
  out.end(JSON.stringify({ name, 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } }))
}).listen(0, '127.0.0.1', () => console.log(server.address().port))`

export async function install(): Promise<Result[]> {
  const root = folder('registry')
  const names = Array.from({ length: PACKAGES }, (_, index) => `package-${index}`)
  mkdirSync(join(root, 'package'))
  for (const name of names) {
    writeFileSync(join(root, 'package/package.json'), JSON.stringify({ name, version: '1.0.0' }))
    writeFileSync(join(root, 'package/index.js'), `exports.name = '${name}'\n`.repeat(500))
    execFileSync('tar', ['czf', `${name}.tgz`, 'package'], { cwd: root })
  }
  const registry = spawn(process.execPath, ['-e', REGISTRY, root])
  const port = Number(await once(registry.stdout, 'data'))
  const settings = join(process.env.HOME ?? '', '.npmrc')
  writeFileSync(settings, `registry=http://127.0.0.1:${port}\naudit=false\nfund=false\nupdate-notifier=false\n`)

  const [workspace, plain] = [repository(100), repository(100)]
  const runtime = await openRuntime({ workspace })
  const side = (cwd: string, work: (command: string) => Promise<unknown>) => (): Promise<number> => {
    for (const name of ['node_modules', 'package-lock.json']) rmSync(join(cwd, name), { recursive: true, force: true })
    writeFileSync(join(cwd, '.gitignore'), 'node_modules\n')
    writeFileSync(
      join(cwd, 'package.json'),
      JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '1'])) }),
    )
    const command = `npm install --cache ${mkdtempSync(join(tmpdir(), 'cache-'))}`
    return timed(
      () => work(command),
      () => assert(names.every((name) => existsSync(join(cwd, 'node_modules', name, 'index.js')))),
    )
  }
  try {
    const [belay, peer] = await interleave(
      { rounds: 9, warmUp: 1 },
      side(workspace, (command) => runtime.call('bash', { command })),
      side(plain, (command) => run(['bash', '-c', command], plain)),
    )
    return [
      {
        kind: 'race',
        work: `\`npm install\` of ${PACKAGES} packages, sandboxed`,
        against: 'unconfined',
        belay,
        peer,
        atMost: 1.2,
      },
    ]
  } finally {
    await runtime.dispose()
    registry.kill()
    rmSync(settings)
  }
}

const IDLE_MS = 20_000

/** The milliseconds of processor time that a process takes while nothing happens. */
async function idleTime(pid: number): Promise<number> {
  const used = (): number =>
    readdirSync(`/proc/${pid}/task`).reduce(
      (sum, task) => sum + Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'), 10),
      0,
    ) / 1e6
  await sleep(10_000)
  const before = used()
  await sleep(IDLE_MS)
  return used() - before
}

export async function idle(): Promise<Result[]> {
  const workspace = configured(repository(2000))
  await run(HOOK, workspace, {
    input: JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'idle', cwd: workspace }),
  })
  const { pid } = JSON.parse((await run([process.execPath, BELAY, 'daemon', 'status', '--json'], workspace)).stdout)
  const runtime = await openRuntime({ workspace: repository(100) })
  const server = `node -e "http.createServer((_, out) => out.end('up')).listen(3000)"`
  await runtime.call('bash', { command: server, run_in_background: true })
  const [daemon, serving] = await Promise.all([idleTime(pid), idleTime(process.pid)])
  assert.equal(await (await fetch('http://localhost:3000')).text(), 'up')
  await runtime.dispose()
  const share = (work: string, ms: number, atMost?: number): Result => ({
    kind: 'race',
    work,
    against: 'one core',
    belay: [ms],
    peer: [IDLE_MS],
    atMost,
  })
  return [share('an idle daemon', daemon, 0.01), share('a runtime that mirrors an idle dev server', serving)]
}

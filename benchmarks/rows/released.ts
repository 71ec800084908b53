// This build against the last release, for the work that does without a daemon.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { ModelServer } from '../../test/model-server.ts'
import { McpClient } from '../mcp-client.ts'
import { interleave, type Rounds, run, type Side, timed } from '../measure.ts'
import type { Result } from '../report.ts'
import { openRuntime, RELEASED, ROOT, repository, sourcePath } from '../scratch.ts'
import { addNoop, batched } from './library.ts'
import { NODE } from './one-turn.ts'

/** One of the two builds, with a workspace of its own. */
interface Build {
  root: string
  program: string
  workspace: string
}

export async function released(): Promise<Result[]> {
  const buildAt = (root: string): Build => ({
    root,
    program: join(root, 'dist/belay.cjs'),
    workspace: repository(500, 10_000),
  })
  const builds = [buildAt(ROOT), buildAt(RELEASED)] as const
  const results: Result[] = []
  const open: { close(): Promise<void> }[] = []
  async function race(work: string, plan: Rounds, sideOf: (build: Build) => Side | Promise<Side>): Promise<void> {
    const [belay, peer] = await interleave(plan, await sideOf(builds[0]), await sideOf(builds[1]))
    for (const one of open.splice(0)) await one.close()
    results.push({ kind: 'race', work, against: 'the release', belay, peer, atMost: 1.25 })
  }
  async function connect({ program, workspace }: Build): Promise<McpClient> {
    const client = await McpClient.start([program, 'mcp'], workspace)
    open.push(client)
    return client
  }

  await race('no-op call in process, logged', { rounds: 30, warmUp: 10 }, async ({ root, workspace }) => {
    const runtime = await openRuntime({ workspace }, root)
    open.push({ close: runtime.dispose })
    addNoop(runtime)
    return batched(async (n) => (await runtime.call('noop', { n })).text)
  })
  const model = await ModelServer.start(() => ({ text: 'Heard.' }))
  await race(
    'a one-turn run (Node 22)',
    { rounds: 31, warmUp: 2 },
    ({ program, workspace }) =>
      (round) =>
        timed(
          () => run([NODE, program, 'run', '--model', 'openai:m', `task-${round}`], workspace, { env: model.env }),
          ({ stdout }) => assert(stdout.includes('Heard.'), stdout),
        ),
  )
  await model.close()
  await race('MCP: start', { rounds: 21, warmUp: 1 }, (build) => async () => {
    const ms = await timed(() => connect(build), assert)
    await open.pop()?.close()
    return ms
  })
  const call = (client: McpClient, tool: string, args: object, expected: string): Promise<number> =>
    timed(
      () => client.call(tool, args),
      (text) => assert(text.includes(expected), text),
    )
  await race('MCP: read 10 KB', { rounds: 400, warmUp: 100 }, async (build) => {
    const client = await connect(build)
    return (round) => call(client, 'read', { file_path: sourcePath(round) }, `marker-${round}-end`)
  })
  await race('MCP: edit 10 KB', { rounds: 150, warmUp: 50 }, async (build) => {
    const client = await connect(build)
    return (round) => {
      const [file, step] = [round % 10, Math.floor(round / 10)]
      const change = { old_string: `value * ${file} + ${step}\n`, new_string: `value * ${file} - ${step}\n` }
      return call(client, 'edit', { file_path: sourcePath(file), ...change }, sourcePath(file))
    }
  })
  await race('MCP: glob', { rounds: 21, warmUp: 2 }, async (build) => {
    const client = await connect(build)
    return (round) => call(client, 'glob', { pattern: `**/file-${round}.ts` }, sourcePath(round))
  })
  return results
}

// Calls in process, through the built library.

import assert from 'node:assert/strict'
import { readlinkSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { CallResult, Runtime } from '../../packages/app/runtime/src/public.ts'
import { interleave, run, type Side, timed } from '../measure.ts'
import type { Result } from '../report.ts'
import { openRuntime, PEERS, ROOT, repository, sharedRepository, sourcePath } from '../scratch.ts'

const BATCH = 200
const NOOP = { name: 'noop', description: 'Do nothing.' }

const importFrom = (folder: string, name: string) => import(createRequire(join(folder, 'package.json')).resolve(name))

export function assertDone({ status, text, data }: CallResult): void {
  assert(status === 'ok' && !data.exitCode, text)
}

/** Adds a tool that has no effect and answers with its number. */
export function addNoop({ ctx }: Runtime): void {
  const parameters = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] }
  ctx.tools.register({ ...NOOP, parameters, footprint: () => [], execute: ({ n }) => String(n) })
}

/** The time of one call, from a batch: a single one is too short for the clock. */
export function batched(call: (n: number) => Promise<string | undefined>): Side {
  return async (round) => {
    const started = performance.now()
    for (let n = round * BATCH; n < (round + 1) * BATCH; n++) assert.equal(await call(n), String(n))
    // What the calls have put off counts too.
    await setImmediate()
    return (performance.now() - started) / BATCH
  }
}

export async function noop(): Promise<Result[]> {
  const runtime = await openRuntime({ workspace: sharedRepository(100) })
  addNoop(runtime)

  const { Context } = await importFrom(PEERS, '@deepseek-ai/cordis')
  const { SystemPrompt } = await importFrom(PEERS, '@deepseek-ai/dsh-system-prompt')
  const { ToolRuntime, defineTool } = await importFrom(PEERS, '@deepseek-ai/dsh-tools')
  const ctx = new Context()
  await ctx.plugin(SystemPrompt)
  await ctx.plugin(ToolRuntime)
  const { tools } = ctx
  tools.register(
    defineTool({
      ...NOOP,
      parameters: { n: { type: 'number', required: true } },
      output: { schema: { type: 'string' }, render: (_: unknown, text: string) => [{ type: 'text', text }] },
      execute: async ({ n }: { n: number }) => String(n),
    }),
  )
  const { signal } = new AbortController()

  const plan = { rounds: 30, warmUp: 10 }
  const [belay, peer] = await interleave(
    plan,
    batched(async (n) => (await runtime.call('noop', { n })).text),
    batched(async (n) => {
      const { content } = await tools.execute({ signal, callId: `call-${n}`, name: 'noop', arguments: { n } })
      return content[0]?.text
    }),
  )
  const logged = [...runtime.ctx.session.records()].filter(({ type }) => type === 'result')
  assert.equal(logged.length, (plan.rounds + plan.warmUp) * BATCH)
  await runtime.dispose()
  return [{ kind: 'race', work: 'no-op call in process, logged', against: 'dsh-tools', belay, peer, atMost: 0.5 }]
}

/** The time of `git status` in a repository where a command has changed the first file. */
export function gitStatus(workspace: string): Promise<number> {
  return timed(
    () => run(['git', 'status', '--porcelain'], workspace),
    ({ stdout }) => assert(stdout === '' || stdout === ` M ${sourcePath(0)}\n`, stdout),
  )
}

/** A command that changes a file, and its like that changes nothing and so gets no snapshot. */
export function echoes(round: number): { changing: string; plain: string } {
  return { changing: `echo '// ${round}' >> ${sourcePath(0)}`, plain: `echo '// ${round}'` }
}

export async function snapshot(): Promise<Result[]> {
  const workspace = sharedRepository(20_000)
  const runtime = await openRuntime({ workspace })
  const shell = (command: string): Promise<number> => timed(() => runtime.call('bash', { command }), assertDone)

  const plan = { rounds: 61, warmUp: 3 }
  const [belay, peer] = await interleave(
    plan,
    async (round) => (await shell(echoes(round).changing)) - (await shell(echoes(round).plain)),
    () => gitStatus(workspace),
  )
  const steps = [...runtime.ctx.session.records()].filter(({ type }) => type === 'step')
  assert.equal(steps.length, plan.rounds + plan.warmUp)
  await runtime.dispose()
  const work = 'what snapshots add to a shell call, 20,000 files'
  return [{ kind: 'race', work, against: '`git status`', belay, peer, atMost: 3 }]
}

export async function grep(): Promise<Result[]> {
  const workspace = sharedRepository(20_000)
  const runtime = await openRuntime({ workspace })
  const { rgPath } = await importFrom(ROOT, '@vscode/ripgrep')
  // Ten files match.
  const pattern = (round: number): string => `marker-${1000 + round}[0-9]-end`
  const assertFound = (text: string): void => assert.equal(text.match(/:1:\/\/ marker/g)?.length, 10, text)

  const [belay, peer] = await interleave(
    { rounds: 21, warmUp: 3 },
    (round) =>
      timed(
        () => runtime.call('grep', { pattern: pattern(round) }),
        ({ text }) => assertFound(text),
      ),
    (round) =>
      timed(
        () => run([rgPath, '--line-number', pattern(round), '.'], workspace),
        ({ stdout }) => assertFound(stdout),
      ),
  )
  await runtime.dispose()
  return [{ kind: 'race', work: '`grep` in 20,000 files', against: 'ripgrep', belay, peer, atMost: 1.2 }]
}

export async function sandbox(): Promise<Result[]> {
  const workspace = repository(100)
  const runtime = await openRuntime({ workspace })
  const bwrap = [
    ...'bwrap --cap-drop ALL --ro-bind / / --dev /dev --unshare-pid --proc /proc --unshare-net'.split(' '),
    ...['--bind', workspace, workspace, 'bash', '-c'],
  ]
  const where = 'readlink /proc/self/ns/net'
  for (const text of [
    (await runtime.call('bash', { command: where })).text,
    (await run([...bwrap, where], '/')).stdout,
  ]) {
    assert(text.startsWith('net:') && !text.includes(readlinkSync('/proc/self/ns/net')), `No sandbox: ${text}`)
  }

  const [belay, peer] = await interleave(
    { rounds: 101, warmUp: 20 },
    (round) => timed(() => runtime.call('bash', { command: `true ${round}` }), assertDone),
    (round) =>
      timed(
        () => run([...bwrap, `true ${round}`], workspace),
        ({ stderr }) => assert.equal(stderr, ''),
      ),
  )
  // A script has unknown effects, so it also gets two snapshots and the shared network.
  writeFileSync(join(workspace, 'noop.sh'), '')
  const [script, bare] = await interleave(
    { rounds: 101, warmUp: 20 },
    (round) => timed(() => runtime.call('bash', { command: `sh noop.sh ${round}` }), assertDone),
    (round) =>
      timed(
        () => run([...bwrap, `sh noop.sh ${round}`], workspace),
        ({ stderr }) => assert.equal(stderr, ''),
      ),
  )
  await runtime.dispose()
  return [
    { kind: 'race', work: 'sandboxed `true`', against: 'bubblewrap', belay, peer, atMost: 1.5 },
    {
      kind: 'race',
      work: 'an empty script, with snapshots and the network',
      against: 'bubblewrap',
      belay: script,
      peer: bare,
    },
  ]
}

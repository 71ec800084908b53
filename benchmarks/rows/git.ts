// What recording the repository's view costs.
import assert from 'node:assert/strict'
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { interleave, run, timed } from '../measure.ts'
import type { Result } from '../report.ts'
import { folder, openRuntime, repository, sourcePath } from '../scratch.ts'
import { assertDone, gitStatus } from './library.ts'

const REFS = 5000
const COMMIT = 'git -c user.name=Bench -c user.email=bench@example.invalid -c gc.auto=0 commit -qam Change'

/** 20,000 files, and as many commits as there are refs. */
async function repositoryWithRefs(): Promise<string> {
  const workspace = repository(20_000)
  const commit = (ref: number): string =>
    `commit refs/${ref % 2 ? 'tags' : 'heads'}/r${ref}\ncommitter Bench <bench@example.invalid> ${1e9 + ref} +0000\ndata 0\n\n`
  await run(['git', 'fast-import', '--quiet'], workspace, {
    input: Array.from({ length: REFS }, (_, ref) => commit(ref)).join(''),
  })
  await run(['git', 'pack-refs', '--all'], workspace)
  return workspace
}

export async function gitView(): Promise<Result[]> {
  const workspace = await repositoryWithRefs()
  const runtime = await openRuntime({ workspace, plugins: { 'guard-budget': false, 'guard-loop': false } })
  const shell = (command: string): Promise<number> => timed(() => runtime.call('bash', { command }), assertDone)
  const change = (round: number): string => `echo // ${round} >> ${sourcePath(round)}`

  // Both calls walk the workspace twice, so the difference is the commit and its record. The commit alone is taken off.
  const recorded = async (round: number): Promise<number> => {
    appendFileSync(join(workspace, sourcePath(round)), '// by hand\n')
    const alone = await timed(() => run(['sh', '-c', COMMIT], workspace), assert)
    await shell(`${change(round)}; node -e 0`)
    const without = await shell(`${change(round)}; touch ${sourcePath(0)}`)
    return (await shell(`${change(round)}; ${COMMIT}`)) - without - alone
  }
  const [belay, peer] = await interleave({ rounds: 21, warmUp: 2 }, recorded, () => gitStatus(workspace))
  assert.match(
    JSON.stringify([...runtime.ctx.session.records()].findLast(({ type }) => type === 'step')),
    /1 commit added/,
  )

  const [bin, path] = [folder('bin'), process.env.PATH]
  const calls = join(bin, 'calls')
  writeFileSync(join(bin, 'git'), `#!/bin/sh\necho "$@" >> ${calls}\n`, { mode: 0o755 })
  await runtime.dispose()
  const unconfined = await openRuntime({
    workspace,
    plugins: { 'guard-budget': false, 'guard-approval': { sandbox: 'external' } },
  })
  process.env.PATH = bin + delimiter + path
  assertDone(await unconfined.call('bash', { command: `${change(0)}; node -e 0` }))
  process.env.PATH = path
  await unconfined.dispose()
  assert(!existsSync(calls), existsSync(calls) ? readFileSync(calls, 'utf8') : '')

  const work = `what recording git adds to a commit, 20,000 files and ${REFS.toLocaleString('en')} refs`
  return [
    { kind: 'race', work, against: '`git status`', belay, peer, atMost: 2 },
    { kind: 'observation', text: 'An unconfined script that left git alone there started no git process.' },
  ]
}

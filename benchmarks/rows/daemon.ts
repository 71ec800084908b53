// What the daemon makes of large workspaces.
import assert from 'node:assert/strict'
import { appendFileSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { interleave, type Output, run, timed } from '../measure.ts'
import type { Result } from '../report.ts'
import { BELAY, folder, repository, sharedRepository, sourcePath } from '../scratch.ts'
import { configured, countLogged, HOOK, ShellCall } from './hooks.ts'
import { echoes, gitStatus } from './library.ts'

const LARGE = 200_000

export async function daemon(
  workspace: string,
  action: 'status' | 'stop',
): Promise<{ pid: number; saving?: object; watcher?: string }> {
  return JSON.parse((await run([process.execPath, BELAY, 'daemon', action, '--json'], workspace)).stdout)
}

/** The time of both hooks of a call. With `round`, the call changes a file. */
async function around(workspace: string, session: string, command: string, round?: number): Promise<number> {
  const call = new ShellCall(workspace, session, command)
  const before = await call.pass(HOOK, 'PreToolUse')
  if (round !== undefined) appendFileSync(join(workspace, sourcePath(0)), `// ${round}\n`)
  return before + (await call.pass(HOOK, 'PostToolUse'))
}

/** Starts a session, and waits for its first snapshot. */
export async function begin(workspace: string, session: string): Promise<void> {
  const event = { hook_event_name: 'SessionStart', session_id: session, cwd: workspace }
  await run(HOOK, workspace, { input: JSON.stringify(event) })
  while ((await daemon(workspace, 'status')).saving) await sleep(500)
  await around(workspace, session, 'npm run first')
  assert.match((await daemon(workspace, 'status')).watcher ?? '', /file events/)
}

export async function megabytes(workspace: string, field: 'VmRSS' | 'VmHWM'): Promise<number> {
  const status = readFileSync(`/proc/${(await daemon(workspace, 'status')).pid}/status`, 'utf8')
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) / 1024
}

export async function hookSnapshot(): Promise<Result[]> {
  const workspace = configured(sharedRepository(20_000))
  await begin(workspace, 'guarded')
  const plan = { rounds: 41, warmUp: 2 }
  const [belay, peer] = await interleave(
    plan,
    async (round) => {
      const { changing, plain } = echoes(round)
      return (await around(workspace, 'guarded', changing, round)) - (await around(workspace, 'guarded', plain))
    },
    () => gitStatus(workspace),
  )
  assert.equal(await countLogged(workspace, 'guarded', 'step'), plan.rounds + plan.warmUp)
  return [
    {
      kind: 'race',
      work: 'what snapshots add to both hooks, 20,000 files',
      against: '`git status`',
      belay,
      peer,
      atMost: 0.5,
    },
  ]
}

export async function hookScale(): Promise<Result[]> {
  const [large, small] = [configured(sharedRepository(LARGE)), configured(repository(2000))]
  const plan = { rounds: 41, warmUp: 2 }
  for (const workspace of [large, small]) await begin(workspace, basename(workspace))
  const side = (workspace: string) => (round: number) =>
    around(workspace, basename(workspace), `npm run task-${round}`, round)
  const [belay, peer] = await interleave(plan, side(large), side(small))
  for (const workspace of [large, small])
    assert.equal(await countLogged(workspace, basename(workspace), 'step'), plan.rounds + plan.warmUp)
  return [
    {
      kind: 'race',
      work: 'both hooks around an unknown command, 200,000 files',
      against: 'in 2,000 files',
      belay,
      peer,
      atMost: 1.2,
    },
    {
      kind: 'size',
      work: 'the daemon after those calls, 200,000 files',
      megabytes: await megabytes(large, 'VmRSS'),
      atMost: 200,
    },
    { kind: 'size', work: 'its peak, with the first snapshot', megabytes: await megabytes(large, 'VmHWM') },
  ]
}

export async function firstSnapshot(): Promise<Result[]> {
  const workspace = configured(sharedRepository(20_000))
  const [belay, peer] = await interleave(
    { rounds: 7, warmUp: 1 },
    async (round) => {
      process.env.BELAY_HOME = folder('state')
      await around(workspace, 'first', `ls ${round}`)
      const ms = await new ShellCall(workspace, 'first', `npm run task-${round}`).pass(HOOK, 'PreToolUse')
      await daemon(workspace, 'stop')
      return ms
    },
    () => gitStatus(workspace),
  ).finally(() => delete process.env.BELAY_HOME)
  return [
    {
      kind: 'race',
      work: 'a hook that takes the first snapshot, 20,000 files',
      against: '`git status`',
      belay,
      peer,
      atMost: 15,
    },
  ]
}

/** A deadline far below the default stands in for a workspace whose first snapshot outlasts that. */
const DEADLINE_SECONDS = 1
const MAX_TRIES = 120

export async function hookDeadline(): Promise<Result[]> {
  const workspace = sharedRepository(LARGE)
  process.env.BELAY_HOME = folder('state')
  const hasty = [...HOOK, '--deadline', String(DEADLINE_SECONDS)]
  const waits: number[] = []
  let showsProgress = false
  for (let allowed = false; !allowed; ) {
    assert(waits.length < MAX_TRIES, 'The call was never allowed.')
    const call = new ShellCall(workspace, 'first', `touch new-${waits.length}.txt`)
    const check = ({ stdout }: Output): void => {
      allowed = stdout === ''
      showsProgress ||= /\d+ of \d+ files are saved/.test(stdout)
      if (!allowed) assert.match(stdout, /"deny".*snapshot of the workspace is still being saved/)
    }
    waits.push(await timed(() => call.send(hasty, 'PreToolUse'), check))
  }
  await daemon(workspace, 'stop')
  delete process.env.BELAY_HOME
  assert(showsProgress, 'No refusal showed the progress of the snapshot.')
  const longest = Math.max(...waits) / 1000
  assert(longest < DEADLINE_SECONDS + 5, `A hook took ${longest} s.`)
  const text =
    `With a deadline of ${DEADLINE_SECONDS} s and 200,000 files unsaved, each hook answered within ` +
    `${longest.toFixed(1)} s. It refused the call with the progress so far until try ${waits.length}, which it allowed.`
  return [{ kind: 'observation', text }]
}

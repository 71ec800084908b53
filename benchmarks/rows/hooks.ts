// `belay hook claude`, a process for each event, as Claude Code runs it.
import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { appendFileSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { interleave, type Output, run, timed } from '../measure.ts'
import type { Race, Result } from '../report.ts'
import { BELAY, folder, openRuntime, peerProgram, repository, sharedRepository, sourcePath } from '../scratch.ts'
import { addNoop, assertDone, echoes, gitStatus } from './library.ts'

const HOOK = [process.execPath, BELAY, 'hook', 'claude']
const ROUNDS = { rounds: 61, warmUp: 2 }

/** A shell call of the host's. Hooks are only told of it: nothing here runs the command. */
class ShellCall {
  private readonly id = randomUUID()

  constructor(
    private readonly cwd: string,
    private readonly session: string,
    private readonly command: string,
  ) {}

  send(hook: string[], event: 'PreToolUse' | 'PostToolUse', env?: Record<string, string>): Promise<Output> {
    const { cwd, session, command, id } = this
    const result = event === 'PostToolUse' && { tool_response: { stdout: id, stderr: '' } }
    const call = { tool_name: 'Bash', tool_use_id: id, tool_input: { command }, ...result }
    const payload = { hook_event_name: event, session_id: session, cwd, permission_mode: 'default', ...call }
    return run(hook, cwd, { input: JSON.stringify(payload), env: { CLAUDE_PROJECT_DIR: cwd, ...env } })
  }

  /** The time of an event that the hook has nothing to say to. */
  pass(hook: string[], event: 'PreToolUse' | 'PostToolUse'): Promise<number> {
    return timed(
      () => this.send(hook, event),
      ({ stdout }) => assert.equal(stdout, ''),
    )
  }
}

const reading = (round: number): string => `grep -n 'step${round}' ${sourcePath(1)} | head -5`

/** The time before a read-only command. The call is then ended, as a host would end it. */
async function beforeReading(workspace: string, session: string, round: number): Promise<number> {
  const call = new ShellCall(workspace, session, reading(round))
  const ms = await call.pass(HOOK, 'PreToolUse')
  await call.pass(HOOK, 'PostToolUse')
  return ms
}

async function countLogged(workspace: string, session: string, type: 'result' | 'step'): Promise<number> {
  const runtime = await openRuntime({ workspace, session })
  const records = [...runtime.ctx.session.records()]
  await runtime.dispose()
  return records.filter((record) => record.type === type && (record.type !== 'result' || record.status === 'ok')).length
}

export async function hook(): Promise<Result[]> {
  const configured = repository(100)
  writeFileSync(join(configured, 'belay.yml'), 'version: 1\nplugins:\n  guard-budget: { mode: strict }\n')
  return [
    { ...(await raceHooks(sharedRepository(100), 'hook')), work: 'hook before a read-only shell command', atMost: 0.8 },
    { ...(await raceHooks(configured, 'configured')), work: 'the same with a `belay.yml`' },
  ]
}

async function raceHooks(workspace: string, session: string): Promise<Omit<Race, 'work'>> {
  const other = [process.execPath, peerProgram('cc-safety-net', 'cc-safety-net'), 'hook', '--coding-cli']
  // Both allow by saying nothing, as a broken hook would, so both must first object to something.
  for (const each of [HOOK, other]) {
    const { stdout } = await new ShellCall(workspace, `${session}-control`, 'git push --force').send(each, 'PreToolUse')
    assert.match(stdout, /"permissionDecision":"(ask|deny)"/)
  }
  const [belay, peer] = await interleave(
    ROUNDS,
    (round) => beforeReading(workspace, session, round),
    (round) => new ShellCall(workspace, session, reading(round)).pass(other, 'PreToolUse'),
  )
  assert.equal(await countLogged(workspace, session, 'result'), ROUNDS.rounds + ROUNDS.warmUp)
  return { kind: 'race', against: 'cc-safety-net', belay, peer }
}

/** Gives a session its past, in process: of every 50 calls one writes a file, nine read one, and the rest do nothing. */
export async function fillSession(workspace: string, session: string, calls: number): Promise<void> {
  const runtime = await openRuntime({ workspace, session })
  addNoop(runtime)
  for (let n = 0; n < calls; n++) {
    if (n % 50 === 0) assertDone(await runtime.call('write', { file_path: `${session}.txt`, content: `${n}\n` }))
    else if (n % 50 < 10) assertDone(await runtime.call('read', { file_path: sourcePath(n % 100) }))
    else assertDone(await runtime.call('noop', { n }))
  }
  await runtime.dispose()
}

export async function hookLate(): Promise<Result[]> {
  const [old, young] = [repository(100), repository(100)]
  await fillSession(old, 'long', 9999)
  const [belay, peer] = await interleave(
    ROUNDS,
    (round) => beforeReading(old, 'long', round),
    async (round) => {
      await fillSession(young, `short-${round}`, 9)
      return beforeReading(young, `short-${round}`, round)
    },
  )
  assert.equal(await countLogged(old, 'long', 'result'), 9999 + ROUNDS.rounds + ROUNDS.warmUp)
  return [{ kind: 'race', work: 'the same at call 10,000', against: 'at call 10', belay, peer, atMost: 1.1 }]
}

export async function hookSnapshot(): Promise<Result[]> {
  const workspace = sharedRepository(20_000)
  const around = async (command: string, effect?: () => void): Promise<number> => {
    const call = new ShellCall(workspace, 'guarded', command)
    const before = await call.pass(HOOK, 'PreToolUse')
    effect?.()
    return before + (await call.pass(HOOK, 'PostToolUse'))
  }

  const plan = { rounds: 7, warmUp: 1 }
  const [belay, peer] = await interleave(
    plan,
    async (round) => {
      const { changing, plain } = echoes(round)
      const append = (): void => appendFileSync(join(workspace, sourcePath(0)), `// ${round}\n`)
      return (await around(changing, append)) - (await around(plain))
    },
    () => gitStatus(workspace),
  )
  assert.equal(await countLogged(workspace, 'guarded', 'step'), plan.rounds + plan.warmUp)
  return [{ kind: 'race', work: 'the same in two hook processes', against: '`git status`', belay, peer, atMost: 3 }]
}

/** A deadline far below the default stands in for a workspace whose first snapshot outlasts that. */
const DEADLINE_SECONDS = 1
const MAX_TRIES = 120

export async function firstSnapshot(): Promise<Result[]> {
  const workspace = sharedRepository(20_000)
  const env = { BELAY_HOME: folder('state') }
  const hasty = [...HOOK, '--deadline', String(DEADLINE_SECONDS)]
  const waits: number[] = []
  for (let allowed = false; !allowed; ) {
    assert(waits.length < MAX_TRIES, 'The call was never allowed.')
    const call = new ShellCall(workspace, 'first', `touch new-${waits.length}.txt`)
    const check = ({ stdout }: Output): void => {
      allowed = stdout === ''
      if (!allowed) assert.match(stdout, /"deny".*snapshot of the workspace is still being saved/)
    }
    waits.push(await timed(() => call.send(hasty, 'PreToolUse', env), check))
  }
  assert(waits.length > 1, 'The snapshot was done before the deadline, so the deadline was not tried.')
  const longest = Math.max(...waits) / 1000
  assert(longest < DEADLINE_SECONDS + 5, `A hook took ${longest} s.`)

  // The process that went on saving holds this lock, and must end before its folder is removed.
  const isSaving = (): boolean =>
    readdirSync(env.BELAY_HOME, { recursive: true, encoding: 'utf8' }).some((path) => path.endsWith('prepare.lock'))
  do await sleep(500)
  while (isSaving())
  const text =
    `With a deadline of ${DEADLINE_SECONDS} s and 20,000 files unsaved, each hook answered within ` +
    `${longest.toFixed(1)} s. It refused the call with the reason until try ${waits.length}, which it allowed.`
  return [{ kind: 'observation', text }]
}

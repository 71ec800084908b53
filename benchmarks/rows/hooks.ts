// `belay hook claude`, a process for each event, as Claude Code runs it.
import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { appendFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { interleave, type Output, run, timed } from '../measure.ts'
import type { Race, Result } from '../report.ts'
import { BELAY, openRuntime, peerProgram, repository, sourcePath } from '../scratch.ts'
import { addNoop, assertDone } from './library.ts'

export const HOOK = [process.execPath, BELAY, 'hook', 'claude']
const ROUNDS = { rounds: 61, warmUp: 2 }

/** A shell call of the host's. Hooks are only told of it: nothing here runs the command. */
export class ShellCall {
  private readonly id = randomUUID()

  constructor(
    private readonly cwd: string,
    private readonly session: string,
    private readonly command: string,
  ) {}

  send(
    hook: string[],
    event: 'PreToolUse' | 'PermissionRequest' | 'PostToolUse',
    env?: Record<string, string>,
  ): Promise<Output> {
    const { cwd, session, command, id } = this
    const result = event === 'PostToolUse' && { tool_response: { stdout: id, stderr: '' } }
    const prompt = event === 'PermissionRequest' && { permission_suggestions: [] }
    const call = { tool_name: 'Bash', tool_use_id: id, tool_input: { command }, ...result, ...prompt }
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

export async function countLogged(workspace: string, session: string, type: 'result' | 'step'): Promise<number> {
  const runtime = await openRuntime({ workspace, session })
  const records = [...runtime.ctx.session.records()]
  await runtime.dispose()
  return records.filter((record) => record.type === type && (record.type !== 'result' || record.status === 'ok')).length
}

/** A repository with a `belay.yml`, which every hook has to read. */
export function configured(workspace: string): string {
  writeFileSync(join(workspace, 'belay.yml'), 'version: 1\nplugins:\n  guard-budget: { mode: guard }\n')
  appendFileSync(join(workspace, '.git/info/exclude'), 'belay.yml\n')
  return workspace
}

export async function hook(): Promise<Result[]> {
  const workspace = configured(repository(100))
  const other = [process.execPath, peerProgram('cc-safety-net', 'cc-safety-net'), 'hook', '--coding-cli']
  // Both allow by saying nothing, as a broken hook would, so both must first object to something.
  for (const each of [HOOK, other]) {
    const { stdout } = await new ShellCall(workspace, 'control', 'git push --force').send(each, 'PreToolUse')
    assert.match(stdout, /"permissionDecision":"(ask|deny)"/)
  }
  const race = async (session: string, peerCommand: string[]): Promise<Pick<Race, 'kind' | 'belay' | 'peer'>> => {
    const [belay, peer] = await interleave(
      ROUNDS,
      (round) => beforeReading(workspace, session, round),
      (round) => new ShellCall(workspace, session, reading(round)).pass(peerCommand, 'PreToolUse'),
    )
    assert.equal(await countLogged(workspace, session, 'result'), ROUNDS.rounds + ROUNDS.warmUp)
    return { kind: 'race', belay, peer }
  }
  const results: Result[] = [
    {
      ...(await race('peer', other)),
      work: 'hook before a read-only shell command',
      against: 'cc-safety-net',
      atMost: 0.5,
    },
    { ...(await race('bare', [process.execPath, '-e', '0'])), work: 'the same', against: '`node -e 0`', atMost: 1.3 },
  ]
  process.env.BELAY_DAEMON = '0'
  const alone = await race('alone', other).finally(() => delete process.env.BELAY_DAEMON)
  return [...results, { ...alone, work: 'the same with `BELAY_DAEMON=0`', against: 'cc-safety-net' }]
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
  const [old, young] = [configured(repository(100)), configured(repository(100))]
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

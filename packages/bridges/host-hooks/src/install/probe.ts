import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { belayHome, type Diagnosis } from '@belay/session'
import { quote } from '@belay/shell-syntax'
import { consentFor } from '../contain/consent.ts'
import { type Host, textsOf } from '../host.ts'
import { PROBE_REFUSED } from '../relay.ts'
import { HOST_TIMEOUT_SECONDS } from '../time-limits.ts'
import { describeBlindSpots } from './blind-spots.ts'
import { duplicateHookWarning, installations } from './inspect.ts'
import { probeWrapper } from './probe-wrapper.ts'
import type { Target } from './target.ts'
import { targetFor } from './targets.ts'

/** One finding for each file in which `host` has Belay's hook. */
export async function diagnose(host: Host, workspace: string): Promise<Diagnosis[]> {
  const target = targetFor(host.name)
  const findings: Diagnosis[] = []
  const found = await installations(host, workspace)
  for (const { file, argv, remedy, problem } of found) {
    const fault = argv && problem?.status !== 'failed' && (await probe(target, argv, workspace, remedy))
    const { status = 'ok', text } = fault ? { status: 'failed' as const, text: fault } : (problem ?? {})
    const refused = argv && status !== 'failed' && 'the hook works, and guards the calls'
    const finding = [refused, text && `${text}.`].filter(Boolean).join(', but ')
    findings.push({ name: host.name, status, text: `${file}: ${finding}` })
  }
  const duplicate = await duplicateHookWarning(host, workspace)
  if (duplicate) findings.push({ name: host.name, status: 'warning', text: duplicate })
  const runsHere = found.some(({ argv }) => argv)
  if (target.skipsProject && runsHere && !found.some(({ user }) => user))
    findings.push({ name: host.name, status: 'ok', text: `${describeBlindSpots(host, target.skipsProject)}.` })
  const { wrapper } = (runsHere && consentFor(host.name, workspace)) || {}
  const obstacle = wrapper && !target.promptless && host.contains?.obstacle?.(workspace, wrapper)
  if (obstacle) findings.push({ name: host.name, status: 'warning', text: `Belay only watches, because ${obstacle}.` })
  else if (wrapper) findings.push(await probeWrapper(host, wrapper, workspace))
  return findings
}

/** Sends the hook a write to Belay's own state, which it must always refuse. Returns the problem if it does not. */
async function probe(target: Target, argv: string[], cwd: string, remedy: string): Promise<string | undefined> {
  const [program = '', ...args] = argv
  const event = { ...target.shellEvent(`echo probe > ${quote(join(belayHome(), 'probe'))}`, cwd), belay_probe: true }
  const options = { cwd, timeout: HOST_TIMEOUT_SECONDS * 1000, killSignal: 'SIGKILL' } as const
  const [error, stdout, stderr] = await new Promise<[Error | null, string, string]>((resolve) => {
    const child = execFile(program, args, options, (...result) => resolve(result))
    child.stdin?.on('error', () => {}).end(JSON.stringify(event))
  })
  if (error) {
    const cause = /^.*(Error|not found|denied).*$/m.exec(stderr)?.[0] ?? (stderr.trim() || error.message)
    return `the hook's command fails (${cause.trim().slice(0, 300)}). ${remedy}`
  }
  if (stdout.trim() === '')
    return 'the probe was let through, so nothing asks before a change that cannot be undone. Turn guard-approval on'
  try {
    const messages = textsOf(JSON.parse(stdout))
    if (messages.some((text) => text.startsWith(PROBE_REFUSED))) return undefined
    return `the hook refuses every call (${messages.at(-1)})`
  } catch {
    return `the hook prints more than its reply, so the host would let calls through (${stdout.trim().slice(0, 200)})`
  }
}

import { readFileSync } from 'node:fs'
import { belayHome, WorkspaceStore } from '@belay/session'
import { type Belay, finished, type Project } from '#test'

export const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`

/** The events of a real host's run in `npm run test:hosts`, moved into this test's project. */
export function captured(label: string, project: Project) {
  const text = readFileSync(new URL(`events/${label}.jsonl`, import.meta.url), 'utf8')
  const lines = text.replaceAll('/scratch', project.path('../..')).replaceAll('THE_TOKEN', TOKEN).trim().split('\n')
  return lines.map((line) => JSON.parse(line))
}

/** The reply to an event, or nothing if Belay stays silent. */
export async function send(belay: Belay, host: string, event: unknown, ...flags: string[]) {
  const stdin = typeof event === 'string' ? event : JSON.stringify(event)
  // A daemon serves only its own build, so then the hook is a real process of the bundle.
  const child = process.env.BELAY_DAEMON === '0' ? undefined : belay.spawn('hook', host, ...flags)
  child?.stdin.end(stdin)
  const { code, stdout, stderr } = await (child ? finished(child) : belay.cli('hook', host, ...flags, { stdin }))
  if (code !== 0) throw new Error(stderr)
  return stdout === '' ? undefined : JSON.parse(stdout)
}

/** Why the call is blocked, read as each host reads it. */
export function refusal(host: string, reply): string | undefined {
  if (host === 'opencode') return reply?.error
  if (host === 'gemini') return reply?.decision === 'deny' ? reply.reason : undefined
  const { hookEventName, permissionDecision, permissionDecisionReason } = reply?.hookSpecificOutput ?? {}
  return hookEventName === 'PreToolUse' && permissionDecision === 'deny' ? permissionDecisionReason : undefined
}

export function logged(project: Project, type: 'call' | 'result') {
  const store = new WorkspaceStore(belayHome(), project.root)
  return store.sessions().flatMap((id) => [...store.log(id).entries()].filter((record) => record.type === type))
}

import { addressOf } from '@belay/daemon'
import { test as base, expect, finished, vi } from '#test'
import { daemonsOf } from '#test/daemons'

export const until = (check: () => unknown, timeout = 20_000) => vi.waitUntil(check, { timeout, interval: 20 })

/** A host whose hooks are real processes, with the daemon on. */
function hostIn(belay, project) {
  async function send(hook_event_name, rest = {}, ...flags) {
    const child = belay.spawn('hook', 'claude', ...flags)
    child.stdin.end(JSON.stringify({ session_id: 's', cwd: project.root, hook_event_name, ...rest }))
    const { code, stdout, stderr } = await finished(child)
    expect(code, stderr).toBe(0)
    const { permissionDecision = 'none', permissionDecisionReason = '' } =
      (stdout && JSON.parse(stdout).hookSpecificOutput) || {}
    return { decision: permissionDecision, reason: permissionDecisionReason, stdout }
  }
  const bash = (command) => ({ tool_name: 'Bash', tool_input: { command }, tool_use_id: command })
  return {
    send,
    before: (command, ...flags) => send('PreToolUse', bash(command), ...flags),
    after: (command, ...flags) => send('PostToolUse', bash(command), ...flags),
    status: async () => JSON.parse((await belay.cli('daemon', 'status', '--json')).stdout),
    daemons: () => daemonsOf(process.env.BELAY_HOME),
    address: () => addressOf(process.env.BELAY_HOME, project.root),
  }
}

export const test = base.extend({
  host: async ({ belay, project }, use) => {
    vi.stubEnv('BELAY_DAEMON', undefined)
    project.commit({ 'a.txt': 'a' })
    await use(hostIn(belay, project))
  },
})

import { execSync } from 'node:child_process'
import * as fs from 'node:fs'
import { belayHome } from '@belay/session'
import { Belay, expect, finished, Project, test, vi } from '#test'
import { killDaemons } from '#test/daemons'
import { gitState } from '#test/repository'
import { succeeds } from '#test/undo'
import { killOften, victim } from './kills.ts'
import { PATIENCE } from './seed.ts'

const COMMAND = 'rm -r drafts && echo more >> a.txt && git commit -qam More'

async function hook(belay: Belay, cwd: string, hook_event_name: string): Promise<string> {
  const child = belay.spawn('hook', 'claude')
  const call = { tool_name: 'Bash', tool_input: { command: COMMAND }, tool_use_id: 'c' }
  child.stdin.end(JSON.stringify({ session_id: 's', cwd, hook_event_name, ...call }))
  const { code, stdout, stderr } = await finished(child)
  expect(code, stderr).toBe(0)
  return stdout
}

test('a call whose daemon is killed at any moment is refused, or runs and can be undone', PATIENCE, ({ project }) => {
  vi.stubEnv('BELAY_DAEMON', undefined)
  return killOften('daemon', async (at) => {
    for (const folder of [project.path('app'), belayHome()]) fs.rmSync(folder, { recursive: true, force: true })
    const app = new Project(project.path('app'))
    app.commit({ 'a.txt': 'a\n' })
    app.write({ 'drafts/plan.txt': 'In no commit' })
    const start = gitState(app)
    const belay = new Belay(app)
    const daemon = await victim(app.root, ['daemon', 'run'], '/workspaces/', at)
    const isUp = async () =>
      daemon.child.signalCode || JSON.parse((await belay.cli('daemon', 'status', '--json')).stdout).running
    await vi.waitUntil(isUp, { timeout: 60_000, interval: 20 })

    const refusal = await hook(belay, app.root, 'PreToolUse')
    if (refusal) {
      expect(refusal).toMatch(/"deny".*again/)
      expect(await hook(belay, app.root, 'PreToolUse')).toBe('')
    }
    execSync(COMMAND, { cwd: app.root })
    await hook(belay, app.root, 'PostToolUse')
    daemon.child.kill()
    const ended = await daemon.ended
    await killDaemons(belayHome())

    await succeeds(belay.cli('undo', '--git'))
    expect(gitState(app), ended.stderr).toEqual(start)
    return ended
  })
})

// The scene names no path outside its workspace, and no change here makes one up.
import * as fs from 'node:fs'
import { join } from 'node:path'
import { belayHome } from '@belay/session'
import fc from 'fast-check'
import { Belay, expect, Project, test } from '#test'
import { succeeds } from '#test/undo'
import { CRASH, forAll, PATIENCE, reshaped } from './seed.ts'

const event = (cwd, hook_event_name, command) => ({
  stdin: JSON.stringify({
    session_id: 's',
    cwd,
    hook_event_name,
    tool_name: 'Bash',
    tool_input: { command },
    tool_use_id: command,
  }),
})

/** Leaves a store with steps of each kind, a grant, limits, and a call that is still open. */
async function work(app: Project, belay: Belay): Promise<void> {
  app.commit({ a: 'a\n', b: 'b\n' })
  const call = (command) => belay.cli('call', 'bash', JSON.stringify({ command }), '--session', 's', '--yes')
  await succeeds(call('echo more >> a && git commit -qam More && echo c > c && git add c'))
  app.write({ mine: 'mine' })
  await succeeds(call('rm b'))
  await succeeds(belay.cli('undo'))
  await succeeds(belay.cli('budget', 'set', '--files', '99', '--session', 's'))
  const [, id] = /grants allow (\w+)/.exec((await belay.cli('call', 'bash', '{"command":"git push"}')).stdout)
  await succeeds(belay.cli('grants', 'allow', id))
  await belay.cli('hook', 'claude', event(app.root, 'PreToolUse', 'npm test'))
  app.write({ made: 'by the test run' })
}

const ODD = fc.constantFrom(undefined, null, 0, 'x', true, {}, [], [null])

test(
  "whatever a stored file has become, Belay works or names it, and the person's file stays",
  PATIENCE,
  async ({ project }) => {
    const app = new Project(project.path('app'))
    const belay = new Belay(app)
    await work(app, belay)
    const places = [app.root, belayHome()]
    for (const [n, place] of places.entries()) fs.cpSync(place, project.path(`kept/${n}`), { recursive: true })
    const files = fs
      .readdirSync(belayHome(), { recursive: true })
      .filter((name) => /\.(json|view|tree)$|\/pending\/./.test(name))
    const harms = files.map((name) => {
      const text = fs.readFileSync(join(belayHome(), name), 'utf8')
      const [first, ...rest] = text.trim().split('\n')
      const changed = reshaped(JSON.parse(first), ODD).map((value) => [JSON.stringify(value), ...rest].join('\n'))
      const cut = fc.nat(text.length - 1).map((end) => text.slice(0, end))
      return fc.tuple(fc.constant(name), fc.oneof({ arbitrary: changed, weight: 5 }, cut))
    })

    await forAll(fc.oneof(...harms), 6, async ([name, text]) => {
      for (const [n, place] of places.entries()) {
        for (const entry of fs.readdirSync(place)) fs.rmSync(join(place, entry), { recursive: true })
        fs.cpSync(project.path(`kept/${n}`), place, { recursive: true })
      }
      fs.writeFileSync(join(belayHome(), name), text)
      const run = async (...argv) => {
        const { stdout, stderr } = await belay.cli(...argv)
        // A guard that meets a damaged file fails, and names it.
        expect((stdout + stderr).replace(/guard failed.*is damaged/g, ''), argv[0]).not.toMatch(CRASH)
        return stdout
      }
      await run('hook', 'claude', event(app.root, 'PostToolUse', 'npm test'))
      expect(await run('hook', 'claude', event(app.root, 'PreToolUse', 'git push --force'))).toMatch(/"(ask|deny)"/)
      for (const argv of [
        ['log'],
        ['status'],
        ['grants'],
        ['diff', '--session', 's'],
        ['undo', '--session', 's', '--git'],
        ['gc'],
      ])
        await run(...argv)
      expect(app.read('mine')).toBe('mine')
    })
  },
)

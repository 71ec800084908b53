import { readdirSync } from 'node:fs'
import { addressOf, listen } from '@belay/daemon'
import { quote } from '@belay/shell-syntax'
import { test as base, expect, fromBundle, needs, vi } from '#test'

const test = base.extend({
  /** Runs a line in the real sandbox, as an agent of session `own`. `belay` in it is the built command. */
  agent: async ({ belay, project, skip }, use) => {
    needs(skip, 'bwrap')
    vi.stubEnv('BELAY_SANDBOX', 'auto')
    project.commit({ 'a.txt': 'a' })
    const run = async (line, session = 'own', ...flags) => {
      const command = line.replace(/^belay/, fromBundle().map(quote).join(' '))
      return (await belay.cli('call', 'bash', JSON.stringify({ command }), '--session', session, ...flags)).stdout
    }
    await use(run)
  },
})

test('an agent in the sandbox sees, undoes and redoes its own work', async ({ agent, project }) => {
  await agent('echo theirs > other.txt', 'other')
  await agent('rm a.txt')
  expect(await agent('belay status')).toMatch(/✓ sandbox.*rm a\.txt/s)
  expect(await agent('belay log')).toMatch(/^(?!.*theirs).*rm a\.txt/s)
  expect(await agent('belay budget ledger')).toMatch(/Sessions:\n +own +files 0.*\nIgnores: none/)
  expect(await agent('belay diff')).toMatch(/^(?!.*theirs).*-a/s)
  expect(await agent('belay undo')).toContain('restored a.txt')
  expect(project.read('a.txt')).toBe('a')
  expect(await agent('belay redo')).toContain('removed  a.txt')
  expect(Object.keys(project.tree())).toEqual(['other.txt'])
  expect(readdirSync(`${process.env.BELAY_HOME}/daemons`)).toEqual([])
})

test("an undo of another session's step, or of a protected file, needs an answer", async ({
  agent,
  belay,
  project,
}) => {
  await agent('echo "version: 1" > belay.yml', 'own', '--yes')
  expect(await agent('belay undo')).toMatch(/belay\.yml, which guards the agent.*nobody can be asked/)
  await agent('rm a.txt', 'other')
  const [, id] = /another session.*grants allow (\w+)/.exec(await agent('belay undo --step 2'))
  expect(Object.keys(project.tree())).toEqual(['belay.yml'])
  await belay.cli('grants', 'allow', id)
  expect(await agent('belay undo --step 2')).toContain('restored a.txt')
})

test("an agent's undo takes its own latest step, and it cannot redo what the user has undone", async ({
  agent,
  belay,
  project,
}) => {
  await agent('rm a.txt')
  await agent('echo theirs > other.txt', 'other')
  expect(await agent('belay undo')).toMatch(/^(?!.*The user has).*restored a\.txt/s)
  await agent('echo bad > c')
  await belay.cli('undo')
  expect(await agent('belay redo')).toContain('the work of the user')
  expect(Object.keys(project.tree())).toEqual(['a.txt', 'other.txt'])
})

test("it takes no settings, and the person's commands stay the person's", async ({ agent, project }) => {
  project.write({ 'own.yml': '', 'force.sh': `${fromBundle().map(quote).join(' ')} undo --force` })
  expect(await agent('belay undo --config own.yml')).toContain('--config cannot be used in the sandbox')
  expect(await agent('sh force.sh')).toContain('--force cannot be used in the sandbox')
  expect(await agent('belay log --session=other')).toContain('shows only this session')
  for (const line of ['belay daemon stop', 'belay hook claude'])
    expect(await agent(line)).toContain('for the user alone')
})

test('an agent in the sandbox gets another budget only with an answer, also through a script', async ({
  agent,
  belay,
  project,
}) => {
  const argv = JSON.stringify([...fromBundle().slice(1), 'budget', 'set', '--lines', '900'])
  project.write({ 'hidden.cjs': `require('child_process').spawnSync(process.execPath, ${argv}, { stdio: 'inherit' })` })
  await agent('echo theirs > other.txt', 'other')
  expect(await agent('belay budget set --lines 500', 'own', '--yes')).toContain('session own is now')
  const [, id] = /budget set --lines 900.*nobody can be asked.*grants allow (\w+)/.exec(await agent('node hidden.cjs'))
  expect(await agent('belay budget')).toContain('files 0/3, dependencies 0/1, lines 0/500')
  await belay.cli('grants', 'allow', id)
  expect(await agent('node hidden.cjs')).toContain('lines 900.')
  expect(await agent('belay budget set --lines 9 --session other', 'own', '--yes')).toContain('only for this session')
})

test("no sandbox reaches the daemon's socket", async ({ agent, project }) => {
  const { socket } = addressOf(process.env.BELAY_HOME, project.root)
  const handle = vi.fn(async () => ({ type: 'status', pid: 1 }))
  const listener = await listen(socket, handle)
  expect(await agent('belay daemon status --json')).toContain('"running":false')
  await listener.close()
  expect(handle).not.toHaveBeenCalled()
})

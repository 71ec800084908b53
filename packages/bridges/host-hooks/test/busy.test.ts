import * as fs from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { belayHome, WorkspaceStore } from '@belay/session'
import { expect, test } from '#test'
import { succeeds, until } from '#test/undo'
import { send } from './events.ts'

const withDaemon = test.runIf(process.env.BELAY_DAEMON !== '0' && process.platform === 'linux')

/** Announces a command, and returns the function that reports its end. */
async function begin(belay, project, command: string, session_id = 's') {
  const call = { session_id, cwd: project.root, tool_name: 'Bash', tool_input: { command }, tool_use_id: command }
  const reply = await send(belay, 'claude', { ...call, hook_event_name: 'PreToolUse' })
  expect(reply?.hookSpecificOutput?.permissionDecision).not.toBe('deny')
  return () => send(belay, 'claude', { ...call, hook_event_name: 'PostToolUse', tool_response: { stdout: '' } })
}

function openFiles(project, ending: string): string[] {
  const folder = join(new WorkspaceStore(belayHome(), project.root).folder, 'snapshots/open')
  return fs.readdirSync(folder).flatMap((name) => (name.endsWith(ending) ? join(folder, name) : []))
}

/** The person saves a file, and takes a moment before they answer the prompt. */
async function save(project, path: string, content: string) {
  const count = () =>
    openFiles(project, '.versions')
      .map((file) => fs.readFileSync(file, 'utf8'))
      .join()
      .split(`"${path}"`).length
  const before = count()
  project.write({ [path]: content })
  await until(() => count() > before)
}

withDaemon(
  'what the person saves while the prompt waits can be brought back, and undo says how',
  async ({ project, belay }) => {
    project.commit({ 'a.txt': 'committed' })
    project.write({ 'a.txt': 'earlier work' })
    const end = await begin(belay, project, 'git checkout . && git clean -fd')
    await save(project, 'a.txt', 'first save')
    await save(project, 'a.txt', 'second save')
    await save(project, 'notes/idea.md', 'idea')
    project.git('checkout', '.')
    project.git('clean', '-fd')
    await end()

    expect(await succeeds(belay.cli('undo'))).toContain('`belay undo 1 --between 1` returns a.txt, notes/idea.md')
    expect(project.read('a.txt')).toBe('earlier work')
    await succeeds(belay.cli('undo', '1', '--between', '1'))
    expect([project.read('a.txt'), project.read('notes/idea.md')]).toEqual(['second save', 'idea'])
    await succeeds(belay.cli('undo', '1', '--between', '2'))
    expect(project.read('a.txt')).toBe('first save')
    await succeeds(belay.cli('redo'))
    expect(project.read('a.txt')).toBe('second save')

    project.write({ 'a.txt': 'newer work' })
    expect((await belay.cli('undo', '1', '--between', '2')).code).toBe(1)
    expect((await belay.cli('undo', '1', '--between', '3')).stderr).toContain('has no version 3')
    expect(project.read('a.txt')).toBe('newer work')
  },
)

withDaemon('a call that leaves no change but has destroyed a save is a step', async ({ project, belay }) => {
  project.commit({ 'a.txt': 'committed' })
  const endEarlier = await begin(belay, project, 'touch earlier')
  project.write({ earlier: '' })
  await endEarlier()
  const end = await begin(belay, project, 'git checkout .')
  await save(project, 'a.txt', 'saved')
  project.git('checkout', '.')
  await end()
  expect((await belay.cli('undo')).stderr).toContain('`belay undo 2 --between 1` returns a.txt')
  expect(project.exists('earlier')).toBe(true)
})

withDaemon.for(['rm src/a.txt src/new.txt', 'rm -r src'])(
  'what `%s` deletes comes back as it last was',
  async (command, { project, belay }) => {
    project.commit({ 'src/a.txt': 'old' })
    const end = await begin(belay, project, command)
    await save(project, 'src/a.txt', 'saved')
    await save(project, 'src/new.txt', 'new')
    for (const name of ['src/a.txt', 'src/new.txt']) fs.rmSync(project.path(name))
    await end()
    expect(await succeeds(belay.cli('undo'))).not.toContain('--between')
    expect([project.read('src/a.txt'), project.read('src/new.txt')]).toEqual(['saved', 'new'])
  },
)

test.for(['./format.sh', 'echo new > a.txt'])(
  '`%s` is recorded after its prompt has waited 61 minutes',
  async (command, { project, belay }) => {
    project.commit({ 'a.txt': 'old' })
    const end = await begin(belay, project, command)
    for (const file of openFiles(project, '.json')) {
      const stored = JSON.parse(fs.readFileSync(file, 'utf8'))
      stored.value.began -= 61 * 60_000
      fs.writeFileSync(file, JSON.stringify(stored))
    }
    const endOther = await begin(belay, project, './other.sh', 'other')
    project.write({ 'b.txt': 'other' })
    await endOther()
    project.write({ 'a.txt': 'new' })
    await succeeds(belay.cli('undo', '--dry-run'))
    await end()
    await succeeds(belay.cli('undo', '--session', 's'))
    expect([project.read('a.txt'), project.read('b.txt')]).toEqual(['old', 'other'])
  },
)

test("a call that starts in the middle of another's write never holds that file", async ({ project, belay }) => {
  project.commit({ b: 'old' })
  const endB = await begin(belay, project, 'node gen.js > b', 'B')
  project.write({ b: '' })
  const endA = await begin(belay, project, 'npm test', 'A')
  project.write({ b: 'generated' })
  await endB()
  project.write({ a: 'a' })
  await endA()
  for (const session of ['B', 'A']) await succeeds(belay.cli('undo', '--session', session))
  expect(project.tree()).toEqual({ b: '644 old' })
})

test('where neither of two calls names a file, undoing either names the other', async ({ project, belay }) => {
  project.commit({ 'data.txt': 'data' })
  const endA = await begin(belay, project, 'npm test', 'A')
  const endB = await begin(belay, project, './clean.sh', 'B')
  fs.rmSync(project.path('data.txt'))
  await endA()
  await endB()
  const said = 'Step 1 ran at the same time as "Bash ./clean.sh" of session B, so either may have changed data.txt.'
  expect((await belay.cli('undo', '--session', 'B')).stderr).toContain(`${said} \`belay undo 1\` takes that back.`)
  expect((await belay.cli('undo', '--session', 'A')).stderr).toContain(said)
  expect(project.read('data.txt')).toBe('data')
})

test('what the host asks about outside the workspace is saved, and scratch files are not', async ({
  project,
  belay,
}) => {
  project.commit({ '../notes.txt': 'notes' })
  const scratch = join(process.env.TMPDIR, 'out.txt')
  const end = await begin(belay, project, `rm ../notes.txt; echo x > ${scratch}`)
  fs.rmSync(project.path('../notes.txt'))
  project.write({ [scratch]: 'x' })
  await end()
  await succeeds(belay.cli('undo'))
  expect([project.read('../notes.txt'), project.read(scratch)]).toEqual(['notes', 'x'])
})

withDaemon('a save that the command then appends to is named', async ({ project, belay }) => {
  project.commit({ p: 'old\n' })
  const end = await begin(belay, project, 'echo agent >> p')
  await save(project, 'p', 'old\nmine\n')
  await sleep(150)
  fs.appendFileSync(project.path('p'), 'agent\n')
  await end()
  expect(await succeeds(belay.cli('undo'))).toContain('--between 1` returns p')
})

withDaemon('a save outside the workspace is seen too', async ({ project, belay }) => {
  project.commit({ '../notes.txt': 'old' })
  const end = await begin(belay, project, 'rm ../notes.txt')
  await save(project, project.path('../notes.txt'), 'saved')
  fs.rmSync(project.path('../notes.txt'))
  await end()
  await succeeds(belay.cli('undo'))
  expect(project.read('../notes.txt')).toBe('saved')
})

test("after a refused prompt, the person's files are left", async ({ project, belay }) => {
  project.commit({ a: 'a' })
  await begin(belay, project, 'npm test')
  project.write({ 'NOTES.md': 'mine' })
  await send(belay, 'claude', { session_id: 's', cwd: project.root, hook_event_name: 'UserPromptSubmit', prompt: 'No' })
  expect((await belay.cli('undo')).stderr).toContain('`belay undo 1 --all` takes back NOTES.md')
  expect(project.read('NOTES.md')).toBe('mine')
})

test('a dry run leaves a running call whole', async ({ project, belay }) => {
  project.commit()
  const end = await begin(belay, project, './generate')
  project.write({ one: '1' })
  expect((await belay.cli('undo', '--dry-run')).stderr).toContain('"Bash ./generate" has not ended')
  project.write({ two: '2' })
  await end()
  await succeeds(belay.cli('undo'))
  expect(project.tree()).toEqual({})
})

test('of two calls, the one that names a file owns it, and not the one that names its folder', async ({
  project,
  belay,
}) => {
  project.commit({ 'src/a': 'old' })
  const endA = await begin(belay, project, 'git checkout .', 'A')
  const endB = await begin(belay, project, 'echo B > src/a', 'B')
  project.write({ 'src/a': 'B' })
  await endA()
  await endB()
  await succeeds(belay.cli('undo', '--session', 'B'))
  expect(project.read('src/a')).toBe('old')
})

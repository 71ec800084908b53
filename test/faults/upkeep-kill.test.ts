// Kills inside what keeps a store in order: gc, the first use of a released store, and following a moved project.
import { randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import { belayHome, WorkspaceStore } from '@belay/session'
import { Belay, expect, Project, test, vi } from '#test'
import { edit, sh, succeeds } from '#test/undo'
import { unpack } from '../stored/unpack.ts'
import { ageLocks, killOften, runUntil } from './kills.ts'
import { PATIENCE } from './seed.ts'

const STATE = '/workspaces/|/locks/|/pruned'

/** An empty project with an empty state folder. */
function fresh(parent): Project {
  for (const folder of [parent.path('scene'), belayHome()]) fs.rmSync(folder, { recursive: true, force: true })
  return new Project(parent.path('scene/app'))
}

/** Makes calls in a session that ended so many days ago. */
async function worked(project, session: string, days: number, work): Promise<void> {
  const belay = new Belay(project)
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - days * 86_400_000, shouldAdvanceTime: true })
  try {
    await belay.start({ session, plugins: { 'guard-budget': false } })
    await work(belay)
  } finally {
    await belay.dispose()
    vi.useRealTimers()
  }
}

test('a gc that is killed costs no step that it should keep, and the next one finishes', PATIENCE, ({ project }) =>
  killOften('gc', async (at) => {
    const app = fresh(project)
    const gone = new Project(app.path('../gone'))
    gone.write({ a: 'a' })
    await worked(gone, 'old', 40, (belay) => sh(belay, 'rm a'))
    // So many files make a pack, and most of it is of no use once their step is gone.
    app.write(Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`many/${n}`, `${n}`])))
    app.write({ kept: 'precious', 'old.bin': randomBytes(100), text: 'one' })
    await worked(app, 'old', 40, (belay) => sh(belay, 'rm -r many old.bin'))
    const start = app.tree()
    const store = new WorkspaceStore(belayHome(), app.root)
    // Without its stamp, a store puts off its own pruning for an hour.
    fs.rmSync(`${store.folder}/snapshots/pruned`, { force: true })
    await worked(app, 'new', 0, async (belay) => {
      await sh(belay, 'rm kept')
      await edit(belay, 'text', 'one', 'two')
    })
    fs.rmSync(gone.root, { recursive: true })

    const ended = await runUntil(app.root, ['gc'], STATE, at)
    if (at === 'never') expect(ended.stdout).toMatch(/1 step.*session.*gone/s)
    ageLocks(belayHome())
    const belay = new Belay(app)
    await succeeds(belay.cli('undo', '--session', 'new'))
    expect(app.tree(), ended.stderr).toEqual(start)
    await succeeds(belay.cli('gc'))
    expect([store.sessions(), fs.readdirSync(`${belayHome()}/workspaces`).length], ended.stderr).toEqual([['new'], 1])
    await succeeds(belay.cli('redo'))
    expect([app.exists('kept'), app.read('text')], ended.stderr).toEqual([false, 'two'])
    return ended
  }),
)

const CALL = ['call', 'bash', '{"command":"echo new > new.txt"}', '--session', 'later', '--yes']

/** Undoes that call, if it came so far, and then the session that the release had stored. */
async function expectWhole(project, where: string): Promise<void> {
  ageLocks(belayHome())
  const belay = new Belay(project)
  if (project.exists('new.txt')) await succeeds(belay.cli('undo', '--session', 'later'))
  expect(await succeeds(belay.cli('log', '--session', 'first')), where).toContain('step 3 undid step 2')
  await succeeds(belay.cli('undo', '--session', 'first'))
  expect([project.read('a.txt'), project.read('gone.txt'), project.exists('new.txt')], where).toEqual([
    'one\n',
    'precious\n',
    false,
  ])
}

test('a released store opens whole after a kill inside the first call on it', PATIENCE, ({ project }) =>
  killOften('migration', async (at) => {
    const app = fresh(project)
    unpack(app)
    app.write({ [`${process.env.XDG_CONFIG_HOME}/belay/belay.yml`]: 'plugins: { snapshots: { keepDays: 100000 } }' })
    const ended = await runUntil(app.root, CALL, STATE, at)
    await expectWhole(app, ended.stderr)
    return ended
  }),
)

test('a store follows its moved project after a kill on the way', PATIENCE, ({ project }) =>
  killOften('move', async (at) => {
    const app = fresh(project)
    unpack(app)
    await succeeds(new Belay(app).cli('log'))
    fs.renameSync(app.root, app.path('../moved'))
    const moved = new Project(app.path('../moved'))
    const ended = await runUntil(moved.root, ['log'], STATE, at)
    await expectWhole(moved, ended.stderr)
    return ended
  }),
)

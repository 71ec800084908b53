import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { takeLock } from '@belay/state'
import { Belay, test as base, expect, fromBundle, Project, vi } from '#test'
import { edit, script, sh, succeeds } from '#test/undo'

const test = base.extend({
  /** Moves the clock on by so many days. */
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
  later: async ({}, use) => {
    await use((days: number) =>
      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * 86_400_000, shouldAdvanceTime: true }),
    )
    vi.useRealTimers()
  },
})

const configure = (project, settings: string) =>
  project.write({ [join(process.env.XDG_CONFIG_HOME, 'belay/belay.yml')]: `plugins:\n  snapshots: { ${settings} }\n` })
const gc = async (belay, ...flags) => JSON.parse(await succeeds(belay.cli('gc', '--json', ...flags)))

test('old versions of a large file go before the small, precious file, and undo says what is missing', async ({
  project,
  belay,
}) => {
  configure(project, 'keepMb: 7')
  project.write({ 'note.txt': 'precious\n', 'only.bin': randomBytes(3 << 20), 'big.bin': randomBytes(3 << 20) })
  await belay.start({ session: 's' })
  await sh(belay, 'rm note.txt only.bin')
  for (let step = 0; step < 5; step++)
    await script(belay, `fs.writeFileSync('big.bin', require('crypto').randomBytes(3 << 20))`)
  expect(await succeeds(belay.cli('gc'))).toMatch(/^Freed 9\.\d MB\.\n {2}3 old versions of big.bin\n$/)

  const refused = await belay.cli('undo', '--session', 's')
  expect(refused).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/big.bin cannot be restored: .* has been pruned/),
  })
  expect(project.exists('note.txt')).toBe(false)
  expect(await succeeds(belay.cli('diff'))).toContain('has been pruned')
  expect((await belay.cli('undo', '--session', 's', '--force')).code).toBe(1)
  expect([project.read('note.txt'), project.exists('only.bin')]).toEqual(['precious\n', true])
})

test('an undo of a session whose first steps were too old says so first', async ({ project, belay, later }) => {
  project.write({ a: 'a', b: 'b' })
  await belay.start({ session: 's' })
  await sh(belay, 'rm a')
  later(31)
  await sh(belay, 'rm b')
  const refused = await belay.cli('undo', '--session', 's')
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('step 1, pruned for age, which changed a') })
  expect(project.exists('b')).toBe(false)
  await succeeds(belay.cli('undo', '--since', '2'))
  expect(project.read('b')).toBe('b')
})

test('gc removes old steps and sessions, says what it freed, and gives no number out twice', async ({
  project,
  belay,
  later,
}) => {
  project.write({ a: randomBytes(1 << 20), b: 'b' })
  const { folder } = (await belay.start({ session: 'old' })).ctx.session.store
  await sh(belay, 'rm a')
  await edit(belay, 'b', 'b', 'c')
  await belay.dispose()
  expect(await succeeds(belay.cli('gc'))).toBe('Nothing to free.\n')

  later(31)
  const state = () => new Project(folder).tree()
  const before = state()
  const planned = await gc(belay, '--dry-run')
  expect([planned.steps, planned.sessions, planned.bytes > 1 << 20, state()]).toEqual([[1, 2], ['old'], true, before])
  expect(await gc(belay)).toEqual({ ...planned, dryRun: false })
  expect((await belay.cli('undo')).stderr).toContain('Nothing to undo')
  const next = await belay.start()
  await sh(belay, 'rm b')
  expect(next.ctx.snapshots.lastStep()).toBe(3)
  await succeeds(belay.cli('undo'))
  expect(project.read('b')).toBe('c')
})

test('the store of a workspace that is gone stays until its newest step is too old', async ({
  project,
  belay,
  later,
}) => {
  const [gone, kept] = ['gone', 'kept'].map((name) => new Project(project.path(`../${name}`)))
  const folders = []
  for (const other of [gone, kept]) {
    const there = new Belay(other)
    await sh(there, 'touch a')
    folders.push((await there.runtime()).ctx.session.store.folder)
    await there.dispose()
  }
  fs.rmSync(gone.root, { recursive: true })
  later(29)
  expect((await gc(belay)).workspaces).toEqual([])
  later(2)
  expect(await succeeds(belay.cli('gc'))).toContain(`the store of ${gone.root}, which is gone`)
  expect(folders.map((folder) => fs.existsSync(folder))).toEqual([false, true])
})

test("one workspace's settings never shorten the life of another's store, and a renamed one is not gone", async ({
  project,
  belay,
  later,
}) => {
  const others = { long: { keepDays: 365 }, plain: {}, renamed: {} }
  for (const [name, snapshots] of Object.entries(others)) {
    const there = new Belay(new Project(project.path(`../${name}`)))
    await there.start({ plugins: { snapshots } })
    await sh(there, 'touch a')
    await there.dispose()
  }
  fs.renameSync(project.path('../renamed'), project.path('../new-name'))
  for (const name of ['long', 'plain']) fs.rmSync(project.path(`../${name}`), { recursive: true })
  project.write({ 'belay.yml': 'plugins: { snapshots: { keepDays: 0 } }' })
  await succeeds(belay.cli('trust'))
  expect((await gc(belay)).workspaces).toEqual([])
  later(31)
  expect((await gc(belay)).workspaces).toEqual([project.path('../plain')])
})

test('gc at every moment of running calls takes nothing that they need', async ({ project, belay }) => {
  configure(project, 'keepDays: 0, keepMb: 0')
  const { ctx } = await belay.start({ plugins: { 'guard-loop': false } })
  for (let round = 0; round < 6; round++) {
    project.write(Object.fromEntries(Array.from({ length: 150 }, (_, index) => [`src/${index}`, `${round} ${index}`])))
    project.write({ 'src/big': randomBytes(3 << 20) })
    const before = project.tree()
    let collecting = true
    const collector = (async () => {
      while (collecting) await ctx.snapshots.gc({ dryRun: false, othersDays: 30 }).then(() => new Promise(setImmediate))
    })()
    // Once its step has ended, a call is as old as these settings allow.
    const stop = ctx.hooks.register({
      name: 'stop',
      phase: 'review',
      order: 0,
      after: () => {
        collecting = false
        return collector
      },
    })
    await sh(belay, 'rm -r src')
    stop()
    await succeeds(belay.cli('undo'))
    expect(project.tree()).toEqual(before)
  }
})

test('gc is for the user alone, and does not guess at settings that it cannot read', async ({ project, belay }) => {
  expect(await belay.check('bash', { command: 'belay gc' })).toMatchObject({ decision: 'deny', rule: 'user-only' })
  configure(project, 'keepDays: [')
  expect((await belay.cli('gc')).code).toBe(2)
})

test('collections that run at once each succeed, and remove a gone store once', async ({ project, later }) => {
  later(-40)
  const gone = new Project(project.path('../gone'))
  const there = new Belay(gone)
  await sh(there, 'touch a')
  const { folder } = (await there.runtime()).ctx.session.store
  await there.dispose()
  vi.useRealTimers()
  fs.rmSync(gone.root, { recursive: true })
  // With so many files, removing the store takes long enough for the collections to meet.
  for (let count = 0; count < 3000; count++) fs.writeFileSync(join(folder, `${count}`), '')

  const [program, ...args] = fromBundle()
  const runs = await Promise.all(
    ['one', 'two', 'three', 'four'].map((name) =>
      promisify(execFile)(program, [...args, 'gc', '--json'], { cwd: new Project(project.path(`../${name}`)).root }),
    ),
  )
  expect(runs.flatMap(({ stdout }) => JSON.parse(stdout).workspaces)).toEqual([gone.root])
  expect(fs.existsSync(folder)).toBe(false)
})

test('a collection says that it waits for another, and Ctrl-C ends the wait', async ({ belay }) => {
  const release = await takeLock(join(process.env.BELAY_HOME, 'locks/gc'))
  const waiting = belay.spawn('gc')
  expect(String(await once(waiting.stderr, 'data'))).toContain('Another `belay gc` is running')
  waiting.kill('SIGINT')
  expect(await once(waiting, 'close')).toEqual([130, null])
  release()
})

import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { boot } from '@belay/runtime'
import fc from 'fast-check'
import { test as base, expect, needs, Project } from '#test'
import { script, sh, succeeds, until } from '#test/undo'
import { Rules } from '../src/rules.ts'
import { Scanner } from '../src/scanner.ts'
import { ScannerPool } from '../src/scanner-pool.ts'
import { systemLimits, Watcher } from '../src/watcher.ts'

const LIMITS = { maxFileMb: 0.001, maxTotalMb: 100, include: [], exclude: [] }

const test = base.extend({
  /** Takes a watched snapshot, and holds it against a full walk that knows nothing from before. */
  watch: async ({ project, skip }, use) => {
    if (process.platform !== 'linux') skip('the watcher needs Linux')
    const scanners = []
    let count = 0
    await use(async (root = project.root, limits = {}, system = {}) => {
      const store = () => project.path(`../store-${count++}`)
      const rules = await Rules.create(root, [], { ...LIMITS, ...limits })
      const watcher = new Watcher(root, store(), { ...systemLimits(), ...system })
      const scanner = new Scanner(store(), watcher)
      scanners.push(scanner)
      const check = async (pinned) => {
        const scan = await scanner.capture(rules, { named: [], pinned })
        const full = await new Scanner(store()).capture(rules, { named: [], pinned })
        expect(contents(scan.tree)).toEqual(contents(full.tree))
        expect(contents(new Scanner(dirname(scanner.trees.indexFile)).trees.readIndex())).toEqual(contents(full.tree))
        return scan
      }
      return { check, watcher, first: await check() }
    })
    for (const scanner of scanners) await scanner.close()
  },
})

function contents({ folders, gaps }) {
  const entries = [...folders].flatMap(([path, { items }]) => [
    [`${path}/`, {}],
    ...items.map(({ name, entry }) => [join(path, name), entry]),
  ])
  return { entries: Object.fromEntries(entries), gaps: Object.fromEntries(gaps) }
}

const NAMES = ['a', 'b', 'c', 'node_modules', 'package.json', 'pyvenv.cfg', 'x.db', 'x.db-wal', 'skip']
const path = fc.array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 3 }).map((names) => names.join('/'))
const CHANGES = {
  write: (at, _, text) => fs.writeFileSync(at, text),
  append: (at, _, text) => fs.appendFileSync(at, text),
  grow: (at) => fs.writeFileSync(at, 'x'.repeat(2000)),
  mkdir: (at) => fs.mkdirSync(at),
  remove: (at) => fs.rmSync(at, { recursive: true }),
  move: (at, from) => fs.renameSync(from, at),
  chmod: (at) => fs.lstatSync(at).isSymbolicLink() || fs.chmodSync(at, fs.statSync(at).mode ^ 0o010),
  symlink: (at, _, text) => fs.symlinkSync(`nowhere/${text}`, at),
  replace(at, _, text) {
    fs.rmSync(at, { recursive: true, force: true })
    fs.mkdirSync(join(at, 'a'), { recursive: true })
    fs.writeFileSync(join(at, 'a/b'), text)
  },
}

test('after random changes, a watched snapshot equals a full walk', async ({ project, watch }) => {
  const change = fc.record({
    kind: fc.constantFrom(...Object.keys(CHANGES)),
    at: path,
    from: fc.nat(),
    again: fc.option(fc.nat()),
    text: fc.string({ maxLength: 3 }),
  })
  const round = fc.record({
    changes: fc.array(change, { minLength: 1, maxLength: 6 }),
    endsStep: fc.boolean(),
    rests: fc.nat(4),
  })
  const patterns = fc.constantFrom({}, { exclude: ['skip'], include: ['node_modules/a', 'skip/b'] })
  let [runs, narrowed] = [0, 0]
  const property = fc.asyncProperty(
    fc.array(round, { minLength: 8, maxLength: 12 }),
    patterns,
    async (rounds, limits) => {
      const tree = new Project(project.path(`../run-${runs++}`))
      tree.write({ 'a/b/c': '1', 'b/a': '2', 'c/node_modules/a': '3' })
      const { check, first } = await watch(tree.root, limits)
      let last = first
      for (const { changes, endsStep, rests } of rounds) {
        for (const { kind, at, from, again, text } of changes) {
          const present = Object.keys(tree.tree()).map((name) => tree.path(name))
          const target = (again !== null && present[again % present.length]) || tree.path(at)
          try {
            fs.mkdirSync(dirname(target), { recursive: true })
            CHANGES[kind](target, present[from % present.length] ?? target, text)
          } catch (error) {
            if (!error.syscall) throw error
          }
        }
        // A stamp is trusted only once it is older than a tick of the clock.
        if (rests === 0) await sleep(25)
        last = await check(endsStep ? last.tree : undefined)
        narrowed += Number(last.narrowed)
      }
    },
  )
  await fc.assert(property, {
    seed: Number(process.env.BELAY_TEST_SEED ?? 15),
    numRuns: Number(process.env.BELAY_TEST_RUNS ?? 25),
  })
  expect(narrowed).toBeGreaterThan(runs * 7)
}, 600_000)

test('a folder that is moved in and then filled is watched where it is now', async ({ project, watch }) => {
  project.write({ '../away/deep/a': '1', 'old/deep/b': '2' })
  const { check } = await watch()
  fs.renameSync(project.path('../away'), project.path('in'))
  fs.renameSync(project.path('old'), project.path('new'))
  project.write({ 'in/deep/more/c': '3' })
  await check()
  project.write({ 'in/deep/more/c': '4', 'new/deep/b': '5' })
  expect((await check()).narrowed).toBe(true)
})

test('a queue that overflows costs a walk', async ({ project, watch }) => {
  project.write({ 'noise/a': '', 'noise/b': '', 'src/late': 'old' })
  const { check } = await watch()
  const files = ['a', 'b'].map((name) => fs.openSync(project.path(`noise/${name}`), 'r+'))
  for (let count = 0; count < systemLimits().queuedEvents + 100; count++) fs.writeSync(files[count % 2], 'x', 0)
  project.write({ 'src/late': 'new' })
  files.forEach(fs.closeSync)
  // The queue has drained by the time of the barrier, which then passes.
  await sleep(100)
  expect((await check()).narrowed).toBe(false)
  expect((await check()).narrowed).toBe(true)
})

test.for([
  [{ watches: 2 }, 'max_user_watches'],
  [{ fileSystem: (path) => (path.endsWith('app') ? 0x6969 : 0xef53) }, 'file system'],
  [{ platform: 'darwin' }, 'darwin'],
])('where the watcher cannot serve (%j), every snapshot walks', async ([system, reason], { project, watch }) => {
  project.write({ 'a/b/c/d': '1' })
  const { check, watcher } = await watch(project.root, {}, system)
  project.write({ 'a/b/c/d': '2' })
  expect([(await check()).narrowed, watcher.failure]).toEqual([false, expect.stringContaining(reason)])
})

test('a file with another hard link is checked every time', async ({ project, watch }) => {
  project.write({ 'src/shared': '1', 'src/plain': '1' })
  fs.linkSync(project.path('src/shared'), project.path('../outside'))
  const { check } = await watch()
  fs.appendFileSync(project.path('../outside'), '2')
  expect((await check()).narrowed).toBe(true)
  fs.linkSync(project.path('src/plain'), project.path('second'))
  fs.appendFileSync(project.path('second'), '2')
  await check()
})

test("a folder becomes covered once git's index tracks a file in it", async ({ project, watch }) => {
  project.commit({ 'package.json': '' })
  project.write({ 'node_modules/own.js': '' })
  const { check } = await watch()
  project.git('add', 'node_modules')
  expect((await check()).tree.folders.has('node_modules')).toBe(true)
})

const MMAP = `python3 -c "import mmap; f = open('data/file', 'r+b'); m = mmap.mmap(f.fileno(), 0); m[:3] = b'NEW'; m.close()"`

async function watched(belay, project) {
  project.write({ 'data/file': 'old bytes' })
  await sleep(60)
  const runtime = await boot({ cwd: project.root, scanners: new ScannerPool() })
  await runtime.ctx.snapshots.prepare()
  return { ...runtime, cli: belay.cli.bind(belay) }
}

test.for(['undo in another process', "the turn's end"])(
  'a write that gives no event is noticed by %s',
  async (who, { belay, project, skip }) => {
    needs(skip, 'python3')
    const runtime = await watched(belay, project)
    await sh(runtime, MMAP)
    await script(runtime, '')
    expect([project.read('data/file'), runtime.ctx.snapshots.lastStep()]).toEqual(['NEW bytes', 0])
    if (who === "the turn's end") {
      await runtime.ctx.session.stop()
      await until(() => runtime.ctx.snapshots.lastStep() === 1)
    }
    expect(await succeeds(belay.cli('undo'))).toContain('python3')
    expect(project.read('data/file')).toBe('old bytes')
    await runtime.dispose()
  },
)

test("a person's write that gives no event is no step, and is saved once a call names its folder", async ({
  belay,
  project,
  skip,
}) => {
  needs(skip, 'python3')
  const runtime = await watched(belay, project)
  await script(runtime, '')
  await sleep(40)
  execFileSync('sh', ['-c', MMAP], { cwd: project.root })
  await sh(runtime, 'rm -r data')
  await succeeds(belay.cli('undo', '--session', 'last'))
  expect(project.read('data/file')).toBe('NEW bytes')
  await runtime.dispose()
})

test.for(['bash', 'edit'])(
  'a write that gives no event is undone though the next %s call changes that file',
  async (tool, { belay, project, skip }) => {
    needs(skip, 'python3')
    const runtime = await watched(belay, project)
    await sh(runtime, MMAP)
    await runtime.call('read', { file_path: 'data/file' })
    const args = {
      bash: { command: 'echo more >> data/file' },
      edit: { file_path: 'data/file', old_string: 'bytes', new_string: 'more' },
    }
    await runtime.call(tool, args[tool])
    await succeeds(belay.cli('undo'))
    expect(project.read('data/file')).toBe('NEW bytes')
    await succeeds(belay.cli('undo'))
    expect(project.read('data/file')).toBe('old bytes')
    await runtime.dispose()
  },
)

test('a write that is noticed late is undone with its call, and in its place', async ({ belay, project, skip }) => {
  needs(skip, 'python3')
  const runtime = await watched(belay, project)
  const start = project.tree()
  await sh(runtime, `${MMAP}; touch first`)
  await script(runtime, "fs.writeFileSync('second', '')")
  await succeeds(belay.cli('undo'))
  expect([project.read('data/file'), project.exists('first'), project.exists('second')]).toEqual([
    'NEW bytes',
    true,
    false,
  ])
  await succeeds(belay.cli('undo'))
  expect(project.tree()).toEqual(start)
  await runtime.dispose()
})

test('a workspace whose parent folder is replaced is watched where it is now', async ({ project, watch }) => {
  project.write({ 'above/ws/src/a': '1' })
  const { check } = await watch(project.path('above/ws'))
  fs.cpSync(project.path('above'), project.path('copy'), { recursive: true })
  fs.renameSync(project.path('above'), project.path('old'))
  fs.renameSync(project.path('copy'), project.path('above'))
  for (const text of ['2', '3']) {
    project.write({ 'above/ws/src/a': text })
    await check()
  }
})

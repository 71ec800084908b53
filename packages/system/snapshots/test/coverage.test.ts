import * as fs from 'node:fs'
import { join, relative } from 'node:path'
import { expect, test } from '#test'
import { script, sh, succeeds } from '#test/undo'

const KB = 1 / 1024
const kilobytes = (count: number) => 'x'.repeat(count * 1024)

async function gapsOf({ ctx }) {
  const gaps = await ctx.snapshots.gaps()
  return Object.fromEntries(gaps.map(({ path, why }) => [relative(ctx.workspace.root, path), why]))
}

test('a folder is rebuildable by its manifest or marker, never by its name, and never with a tracked file', async ({
  project,
  belay,
}) => {
  project.commit({
    'package.json': '{}',
    'kept/package.json': '{}',
    'kept/node_modules/patched.js': '',
    '.gitignore': 'build/\n',
  })
  const files = [
    'node_modules/x/i.js',
    'src/target/a.rs',
    'build/out',
    'rust/Cargo.toml',
    'rust/target/o',
    'env/pyvenv.cfg',
    'c/CACHEDIR.TAG',
  ]
  project.write(Object.fromEntries(files.map((name) => [name, ''])))
  const runtime = await belay.start()
  const rebuildable = ['node_modules', 'rust/target', 'env', 'c']
  expect(await gapsOf(runtime)).toEqual({
    '.git': 'git',
    ...Object.fromEntries(rebuildable.map((name) => [name, 'rebuildable'])),
  })

  const why = async (name: string) => (await runtime.ctx.snapshots.coverage(project.path(name))).why
  const paths = [
    'node_modules/x/new.js',
    'kept/node_modules/patched.js',
    'src/target/a.rs',
    'build/out',
    'not/yet',
    '.git/config',
    '../x',
  ]
  expect(await Promise.all(paths.map(why))).toEqual([
    'rebuildable',
    undefined,
    undefined,
    undefined,
    undefined,
    'git',
    'outside',
  ])
})

test('limits, include and exclude decide what is covered', async ({ project, belay }) => {
  project.write({
    '.gitignore': 'data/\nsmall/\n',
    'data/a': kilobytes(9),
    'data/b': kilobytes(9),
    'small/a': kilobytes(1),
    'big.bin': kilobytes(11),
    'wanted.bin': kilobytes(11),
    'big.db': kilobytes(11),
    'big.db-wal': '',
    'logs/deep/x.log': '',
    'package.json': '{}',
    'node_modules/mine/i.js': '',
    'node_modules/other/i.js': '',
  })
  const snapshots = {
    maxFileMb: 10 * KB,
    maxTotalMb: 20 * KB,
    exclude: ['*.log'],
    include: ['wanted.bin', 'node_modules/mine'],
  }
  expect(await gapsOf(await belay.start({ plugins: { snapshots } }))).toEqual({
    data: 'over-total',
    'big.bin': 'too-large',
    'big.db': 'too-large',
    'big.db-wal': 'too-large',
    'logs/deep/x.log': 'excluded',
    'node_modules/other': 'rebuildable',
  })
})

test('a step that changed an uncovered file says so, and undo does too', async ({ project, belay }) => {
  project.write({ 'big.bin': kilobytes(2), 'cache/deep/x': 'x', small: 'one' })
  await belay.start({ plugins: { snapshots: { maxFileMb: KB, exclude: ['cache/'] } } })
  const { text } = await script(
    belay,
    `for (const name of ['big.bin', 'cache/deep/x', 'small']) fs.appendFileSync(name, '!')`,
  )
  expect(text).toMatch(/undo does not cover: big.bin \(over snapshots.maxFileMb\), cache \(in snapshots.exclude\)/)
  expect(await succeeds(belay.cli('undo'))).toContain('Not covered, so left as it is: big.bin')
  expect(project.read('small')).toBe('one')

  const edited = await belay.call(
    'edit',
    { file_path: 'cache/deep/x', old_string: 'x', new_string: 'y' },
    { ask: async () => 'once' },
  )
  expect(edited.text).toContain('undo does not cover: cache/deep/x')
})

test('what a step does to coverage does not change what it can undo', async ({ project, belay }) => {
  project.write({
    'package.json': '{}',
    'node_modules/x.js': 'installed',
    'notes/mine.md': 'mine',
    'grows.log': 'short',
  })
  const before = project.tree()
  await belay.start({ plugins: { snapshots: { maxFileMb: KB } } })
  await script(
    belay,
    `fs.rmSync('package.json'); fs.writeFileSync('notes/CACHEDIR.TAG', ''); fs.rmSync('notes/mine.md')
    fs.writeFileSync('grows.log', 'x'.repeat(5000))`,
  )
  await succeeds(belay.cli('undo'))
  expect(project.tree()).toEqual(before)
  await succeeds(belay.cli('redo'))
  expect(project.read('grows.log')).toHaveLength(5000)
})

test('a call is denied when its snapshot fails, with the way past it', async ({ project, belay }) => {
  project.write({ a: 'one' })
  const { ctx } = await belay.start()
  fs.mkdirSync(join(ctx.session.store.folder, 'snapshots'), { recursive: true })
  fs.writeFileSync(join(ctx.session.store.folder, 'snapshots', 'objects'), 'in the way')
  const result = await belay.call('bash', { command: 'rm a' })
  expect(result).toMatchObject({ status: 'denied', verdict: { guard: 'undo', rule: 'snapshot-failed' } })
  expect(result.text).toMatch(/a could not be saved.*guard-undo: false/)
  expect(project.exists('a')).toBe(true)
})

test('a dry run and a command that only reads store nothing', async ({ project, belay }) => {
  project.write({ a: 'one' })
  const { ctx } = await belay.start()
  await belay.check('bash', { command: 'rm a' })
  expect(fs.existsSync(ctx.session.store.folder)).toBe(false)
  await sh(belay, 'cat a')
  expect(fs.existsSync(join(ctx.session.store.folder, 'snapshots'))).toBe(false)
})

test('doctor shows coverage and the size of the store', async ({ project, belay }) => {
  project.commit({ a: 'one', b: 'two' })
  await sh(belay, 'rm a')
  expect((await belay.cli('doctor')).stdout).toMatch(/undo +covers 1 file, .* 1 step in .* MB\n +not covered: \.git/)
})

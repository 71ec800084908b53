import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { dirname, join, win32 } from 'node:path'
import { describe, expect, needs, Project, test, vi } from '#test'
import { runner } from '../src/backend.ts'
import { validatePath } from '../src/target.ts'
import { trash } from '../src/trash.ts'

const inTrash = (...names) => join(process.env.XDG_DATA_HOME, 'Trash', ...names)
const real = runner(new AbortController().signal)

async function start(belay, settings = true, options = {}) {
  await belay.start({ plugins: { 'tool-safe-delete': settings }, ...options })
  return (path) => belay.call('safe_delete', { path })
}

test('is off unless listed, and marked destructive', async ({ belay }) => {
  const listed = async () => (await belay.runtime()).ctx.tools.list().find(({ name }) => name === 'safe_delete')
  expect(await listed()).toBeUndefined()
  await start(belay)
  expect((await listed()).annotations).toEqual({ destructive: true, idempotent: false })
})

test('trash-list and trash-restore bring back what it trashed', async ({ project, belay, skip }) => {
  needs(skip, 'trash-list', 'trash-restore')
  const names = ['a/same', 'b/same', `${'é'.repeat(127)}x`, '*', '-rf %41 "q" $(x)\nline', 'folder']
  project.write(Object.fromEntries(names.map((name) => [name === 'folder' ? 'folder/in/it' : name, name])))
  project.write({ bystander: '' })
  const before = project.tree()
  const remove = await start(belay)
  for (const name of names) {
    const { ino } = statSync(project.path(name))
    const { status, text, data } = await remove(name)
    expect([status, data.outcome, statSync(data.location).ino]).toEqual(['ok', 'trashed', ino])
    expect(text).toContain(data.location)
  }
  expect(Object.keys(project.tree())).toEqual(['a/', 'b/', 'bystander'])

  const options = { cwd: project.root, encoding: 'utf8', env: { ...process.env, PYTHONUTF8: '1' } }
  const listed = execFileSync('trash-list', options)
  for (const name of names) expect(listed).toContain(` ${project.path(name)}\n`)
  for (const _ of names) execFileSync('trash-restore', { ...options, input: '0\n' })
  expect(project.tree()).toEqual(before)
})

test('replaces nothing in the trash, even an item or a record on its own', async ({ project, belay }) => {
  project.write({ a: 'new', [inTrash('files/a')]: 'old', [inTrash('info/a.2.trashinfo')]: 'taken' })
  expect((await (await start(belay))('a')).data.location).toBe(inTrash('files/a.3'))
  expect([project.read(inTrash('files/a')), project.read(inTrash('info/a.2.trashinfo'))]).toEqual(['old', 'taken'])
})

test('says when the path is already absent', async ({ project, belay }) => {
  project.write({ file: '' })
  const remove = await start(belay)
  for (const path of ['gone', 'file/gone']) {
    expect(await remove(path)).toMatchObject({ status: 'ok', data: { outcome: 'already_absent' } })
  }
})

test('rejects what it must, with no footprint and so no question', async ({ project, belay }) => {
  project.write({ 'src/a': '', '.git/HEAD': '', 'sub/.git': '', '../outside/a': '' })
  const links = { out: '../outside', link: 'src', dangling: 'gone', git: '.git', up: '..' }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, project.path(name))
  execFileSync('mkfifo', [project.path('pipe')])
  const before = project.tree('..')
  const remove = await start(belay)
  const typed = [
    project.path('src/a'),
    '../outside/a',
    'src/../src/a',
    '',
    '.',
    './/',
    'a\0',
    '.git',
    '.GIT/x',
    'sub/.git',
  ]
  const found = ['out/a', 'out/gone', 'up/app', 'link', 'link/', 'link/.', 'dangling', 'pipe', 'git/HEAD']
  for (const path of [...typed, ...found]) {
    expect(await belay.check('safe_delete', { path }), path).toMatchObject({ decision: 'allow', footprint: [] })
    expect(await remove(path), path).toMatchObject({ status: 'error', data: { outcome: 'rejected' } })
  }
  expect(project.tree('..')).toEqual(before)
})

test.for(['C:\\a', 'C:a', '\\\\host\\share\\a', '\\a', 'a\\..\\b', '.git.', 'GIT~1\\x', 'a:stream', 'a ', '*'])(
  'rejects %s on Windows',
  (path) =>
    expect([validatePath(path, win32), validatePath('src\\a.ts', win32)]).toEqual([expect.any(String), undefined]),
)

test('takes paths from the configured root', async ({ project, belay }) => {
  project.write({ a: 'kept', 'out/a': '' })
  expect((await (await start(belay, { root: 'out' }))('a')).data.outcome).toBe('trashed')
  expect([project.exists('a'), project.exists('out/a')]).toEqual([true, false])
  expect((await (await start(belay, { root: 'typo' }))('a')).text).toContain('is not a folder')
})

test('moves only the path that the guards judged', async ({ project, belay }) => {
  project.write({ 'one/a': '', 'two/a': '' })
  symlinkSync('one', project.path('link'))
  const remove = await start(belay)
  const before = () => {
    rmSync(project.path('link'))
    symlinkSync('two', project.path('link'))
  }
  ;(await belay.runtime()).ctx.hooks.register({ name: 'meanwhile', phase: 'record', before })
  expect((await remove('link/a')).data.outcome).toBe('rejected')
  expect([project.exists('one/a'), project.exists('two/a')]).toEqual([true, true])
})

test('does not trash the trash', async ({ project, belay }) => {
  project.write({ 'data/keep': '' })
  vi.stubEnv('XDG_DATA_HOME', project.path('data'))
  expect((await (await start(belay))('data')).data.outcome).toBe('failed')
  expect(project.exists('data/keep')).toBe(true)
})

test('does not try trash-put on the same device, where it might copy', async ({ project }) => {
  project.write({ a: '', [inTrash('files')]: 'not a folder' })
  const run = vi.fn(async () => ({ status: 'missing', text: '' }))
  expect((await trash(project.path('a'), 'linux', run)).outcome).toBe('failed')
  expect(run.mock.calls).toEqual([[['gio', 'trash', project.path('a')]]])
})

describe('on another device than the home trash', () => {
  function elsewhere(onTestFinished) {
    const device = new Project(mkdtempSync('/dev/shm/belay-'))
    onTestFinished(() => rmSync(device.root, { recursive: true }))
    device.write({ a: 'content' })
    return device
  }

  test('the item stays if gio refuses, and trash-put is not tried', async ({ project: _, skip, onTestFinished }) => {
    needs(skip, 'gio')
    const device = elsewhere(onTestFinished)
    const run = vi.fn(real)
    expect(await trash(device.path('a'), 'linux', run)).toEqual({
      outcome: 'failed',
      reason: expect.stringMatching(/another device, and gio: /),
    })
    expect(run.mock.calls).toEqual([[['gio', 'trash', device.path('a')]]])
    expect([device.read('a'), readdirSync(inTrash('info')), readdirSync(inTrash('files'))]).toEqual(['content', [], []])
  })

  test.for(['gio', 'trash-put'])('says where %s put it', async (installed, { project: _, onTestFinished }) => {
    const device = elsewhere(onTestFinished)
    // The real programs would use the top of the device, which is outside the scratch folder.
    const location = device.path(`.Trash-${process.getuid()}/files/a_1`)
    const run = async (argv) => {
      if (argv[0] !== installed) return { status: 'missing', text: '' }
      mkdirSync(dirname(location), { recursive: true })
      renameSync(argv.at(-1), location)
      return { status: 'done', text: '' }
    }
    expect(await trash(device.path('a'), 'linux', run)).toEqual({ outcome: 'trashed', location })
  })

  test('the item stays if neither is installed', async ({ belay, onTestFinished }) => {
    const device = elsewhere(onTestFinished)
    const remove = await start(belay, true, { workspace: device.root })
    vi.stubEnv('PATH', device.path('bin'))
    expect(await remove('a')).toMatchObject({
      status: 'error',
      data: { outcome: 'failed', reason: expect.stringContaining('neither gio') },
    })
    expect(device.read('a')).toBe('content')
  })
})

describe.for(['darwin', 'win32'])('on %s', (platform) => {
  test.for([
    ['done', true, 'trashed'],
    ['done', false, 'unknown'],
    ['failed', false, 'failed'],
    ['failed', true, 'unknown'],
    ['missing', false, 'failed'],
    ['stopped', false, 'unknown'],
    ['stopped', true, 'unknown'],
  ])('a program that is %s, with the path gone: %s, gives %s', async ([status, moves, outcome], { project }) => {
    const name = `"'; $(quit) \`x`
    const path = project.path(name)
    project.write({ [name]: '' })
    const run = vi.fn(async () => {
      if (moves) renameSync(path, project.path('../moved'))
      return { status, text: 'its answer' }
    })
    const result = await trash(path, platform, run)
    expect(result.outcome).toBe(outcome)
    if (outcome === 'trashed') expect(result.location).toContain('its answer')
    expect(project.exists(name)).toBe(!moves)
    const [[argv, env = {}]] = run.mock.calls
    expect([...argv, ...Object.values(env)].filter((word) => word.includes('quit'))).toEqual([path])
    expect(argv.join(' ')).toMatch(
      platform === 'darwin' ? /osascript -l JavaScript.*NSFileManager/s : /SendToRecycleBin/,
    )
  })
})

test('a program that overruns or is cancelled is ended', async () => {
  const argv = [process.execPath, '-e', 'setInterval(() => {}, 1000)']
  expect(await runner(new AbortController().signal, 20)(argv)).toEqual({ status: 'stopped', text: 'timed out' })
  expect(await runner(AbortSignal.timeout(20))(argv)).toEqual({ status: 'stopped', text: 'cancelled' })
})

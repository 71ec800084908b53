import { createHash } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { belayHome, WorkspaceStore } from '@belay/session'
import fc from 'fast-check'
import { expect, test } from '#test'
import { CRASH, forAll, mutated, PATIENCE } from './seed.ts'

const storeOf = (project) => new WorkspaceStore(belayHome(), project.root)

function objectOf(project, content) {
  const id = createHash('sha1').update(`blob ${content.length}\0${content}`).digest('hex')
  return join(storeOf(project).folder, 'snapshots/objects', id.slice(0, 2), id.slice(2))
}

const HARMS = {
  removed: (file) => fs.rmSync(file),
  emptied: (file) => fs.truncateSync(file),
  'cut short': (file) => fs.truncateSync(file, 9),
  'changed in one bit': (file) =>
    fs.writeFileSync(
      file,
      fs.readFileSync(file).map((byte, i) => (i === 15 ? byte ^ 1 : byte)),
    ),
}

test.for(Object.keys(HARMS))(
  'undo names a saved copy that was %s, and can restore the rest',
  async (harm, { project, belay }) => {
    project.write({ a: 'old a', b: 'old b' })
    await belay.call('bash', { command: 'echo new > a; rm b' })
    HARMS[harm](objectOf(project, 'old a'))
    const changed = project.tree()
    expect(await belay.cli('undo')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/a cannot be restored: .* is missing or damaged/),
    })
    expect(project.tree()).toEqual(changed)
    expect(await belay.cli('undo', '--force')).toMatchObject({ code: 1 })
    expect([project.read('a'), project.read('b')]).toEqual(['new\n', 'old b'])
  },
)

test.for(Object.keys(HARMS))(
  'a saved copy that was %s is saved anew before its file is changed',
  async (harm, { project, belay }) => {
    project.write({ a: 'old a', b: 'old b' })
    // A file that has only just changed is read again by every snapshot.
    await new Promise((resolve) => setTimeout(resolve, 100))
    await belay.call('bash', { command: 'touch c' })
    const start = project.tree()
    for (const content of ['old a', 'old b']) HARMS[harm](objectOf(project, content))
    await belay.call('edit', { file_path: 'a', old_string: 'old', new_string: 'new' })
    await belay.call('bash', { command: 'rm b' })
    for (const _ of 'ab') expect(await belay.cli('undo')).toMatchObject({ code: 0 })
    expect(project.tree()).toEqual(start)
  },
)

test.for(['emptied', 'cut short', 'changed in an object id'])(
  'an index that was %s is made again',
  async (harm, { project, belay }) => {
    project.write({ 'src/a': 'old a', 'src/b': 'old b' })
    await new Promise((resolve) => setTimeout(resolve, 100))
    await belay.cli('call', 'bash', '{"command":"touch c"}')
    const index = join(storeOf(project).folder, 'snapshots/index')
    const [a, b] = ['old a', 'old b'].map((content) => objectOf(project, content).slice(-41).replace('/', ''))
    const swap = (file) => fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(a, b))
    ;(HARMS[harm] ?? swap)(index)
    const start = project.tree()
    await belay.cli('call', 'bash', '{"command":"rm -r src"}')
    expect(await belay.cli('undo')).toMatchObject({ code: 0 })
    expect(project.tree()).toEqual(start)
  },
)

test('a copy that this process has just saved is still checked on disk before an undo', async ({ project, belay }) => {
  project.write(Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`f${i + 10}`, `old ${i + 10}`])))
  const { ctx } = await belay.start({ plugins: { 'guard-budget': false } })
  await belay.call('bash', { command: 'rm f*' })
  HARMS.emptied(objectOf(project, 'old 49'))
  expect((await ctx.snapshots.undo()).status).toBe('conflict')
  expect(project.tree()).toEqual({})
})

test('a step that was removed leaves a gap, which no later step fills', async ({ project, belay }) => {
  await belay.call('write', { file_path: 'first', content: '1' })
  for (const name of ['b', 'c']) await belay.cli('call', 'write', JSON.stringify({ file_path: name, content: name }))
  fs.rmSync(join(storeOf(project).folder, 'snapshots/steps/2.json'))
  await belay.call('write', { file_path: 'newest', content: '4' })
  expect((await belay.cli('undo')).stdout).toContain('step 4: write newest')
})

const TURNS = [
  {
    text: 'On it.',
    calls: [
      { name: 'edit', args: { file_path: 'a', old_string: 'old', new_string: 'new' } },
      { name: 'read', args: { file_path: '../none' } },
    ],
  },
  { text: 'Done.' },
]

/** A session with every common kind of record. Returns the lines of its log. */
async function record(project, belay) {
  project.write({
    a: 'old a',
    '../turns.jsonl': TURNS.map((turn) => JSON.stringify(turn)).join('\n'),
    '../end.jsonl': '{"text":"Fine."}',
  })
  await belay.cli('run', 'Change it', '--session', 's', '--model', 'replay:../turns.jsonl')
  const { path } = storeOf(project).log('s')
  return { path, lines: fs.readFileSync(path, 'utf8').split('\n').filter(Boolean) }
}

test('a damaged log record is reported, and costs neither another record nor the undo', async ({ project, belay }) => {
  const { path, lines } = await record(project, belay)
  const whole = await belay.cli('log', '--json')
  expect(whole.stderr).toBe('')
  fs.writeFileSync(path, `${lines.with(2, lines[2].slice(0, 30)).join('\n')}\n`)
  const damaged = await belay.cli('log', '--json')
  expect(damaged.stdout.split('\n')).toEqual(whole.stdout.split('\n').toSpliced(1, 1))
  expect(damaged.stderr).toContain(`1 damaged record in ${path}`)
  expect(await belay.cli('undo', '--turn')).toMatchObject({ code: 0 })
  expect(project.read('a')).toBe('old a')
})

test(
  'whatever a log record has become, the log is shown and the session goes on',
  PATIENCE,
  async ({ project, belay }) => {
    const { path, lines } = await record(project, belay)
    const records = lines.map((line) => JSON.parse(line))
    const reshaped = fc
      .constantFrom(...records.flatMap((one) => Object.keys(one).map((key) => [one, key])))
      .chain(([one, key]) =>
        fc.constantFrom(undefined, null, 0, 'x', {}, [null]).map((value) => JSON.stringify({ ...one, [key]: value })),
      )
    const line = fc.oneof({ arbitrary: reshaped, weight: 3 }, mutated(lines, ['"', '{', '}', '\0', '\n', 'null', 'x']))
    await forAll(fc.array(line, { minLength: 1, maxLength: 12, size: 'max' }), 10, async (bad) => {
      fs.writeFileSync(path, `${[...lines, ...bad].join('\n')}\n`)
      for (const argv of [
        ['log'],
        ['diff', '--turn'],
        ['run', 'Go on', '--resume', 's', '--model', 'replay:../end.jsonl'],
      ]) {
        const { code, stderr } = await belay.cli(...argv)
        expect(stderr).not.toMatch(CRASH)
        expect(code, `${argv[0]}: ${stderr}`).toBe(0)
      }
    })
  },
)

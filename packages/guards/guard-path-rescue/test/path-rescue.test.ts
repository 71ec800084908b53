import { symlinkSync } from 'node:fs'
import { win32 } from 'node:path'
import { expect, test } from '#test'
import { repair } from '../src/rescue.ts'

// The workspace is …/work/app.
const guess = (project, path) => project.path(`../../guess/${path}`)

test('rewrites a guessed path, and tells the model', async ({ project, belay }) => {
  project.write({ 'src/a.ts': 'hit' })
  for (const path of ['app/src/a.ts', 'app/src/', 'app']) {
    const { text, notes } = await belay.call('grep', { pattern: 'hit', path: guess(project, path) })
    expect(text).toContain('src/a.ts:1:hit')
    expect(notes).toEqual([{ guard: 'path-rescue', text: expect.stringContaining(`The workspace is ${project.root}`) }])
  }
  const { args } = await belay.check('read', { file_path: guess(project, 'app/src/a.ts'), limit: 1 })
  expect(args).toEqual({ file_path: project.path('src/a.ts'), limit: 1 })
})

test('takes the longest anchor', async ({ project, belay }) => {
  project.write({ 'app/a.ts': '', 'a.ts': '' })
  const { args } = await belay.check('read', { file_path: guess(project, 'work/app/app/a.ts') })
  expect(args.file_path).toBe(project.path('app/a.ts'))
})

test.for([
  ['there are two candidates', 'guess/app/app/a.ts'],
  ['the candidate does not exist', 'guess/app/b.ts'],
  ['the candidate leads outside', 'guess/app/out'],
  ['no folder has the name of the workspace', 'guess/application/a.ts'],
  ['the guessed root is a real folder', 'real/app/a.ts'],
  ['the error is not ENOENT', 'real/file/app/a.ts'],
])('leaves the path alone when %s', async ([, path], { project, belay }) => {
  project.write({ 'a.ts': '', 'app/a.ts': '', '../../real/app/other': '', '../../real/file': '' })
  symlinkSync('../../real/file', project.path('out'))
  const file_path = project.path(`../../${path}`)
  expect(await belay.check('read', { file_path })).toMatchObject({ args: { file_path }, notes: [] })
})

test('never rescues a relative path, a change, or a path in shell text', async ({ project, belay }) => {
  project.write({ 'a.ts': 'a' })
  const file_path = guess(project, 'app/a.ts')
  for (const [tool, args] of [
    ['read', { file_path: '../../guess/app/a.ts' }],
    ['write', { file_path, content: '' }],
    ['edit', { file_path, old_string: 'a', new_string: 'b' }],
    ['bash', { command: `cat ${file_path}` }],
  ]) {
    expect(await belay.check(tool, args)).toMatchObject({ args, notes: [] })
  }
})

test('ignores case on Windows, and spares a path that is read to be deleted', () => {
  const path = 'C:\\Users\\me\\APP\\a.ts'
  const probe = (asked) => (asked === 'D:\\app\\a.ts' ? 'found' : 'ENOENT')
  const rescued = (...kinds) => {
    const call = { args: { from: path }, footprint: kinds.map((kind) => ({ kind, path, arg: 'from' })) }
    return repair(call, 'D:\\app', { paths: win32, probe, realPath: (same) => same })?.args
  }
  expect(rescued('read')).toEqual({ from: 'D:\\app\\a.ts' })
  expect(rescued('read', 'delete')).toBeUndefined()
})

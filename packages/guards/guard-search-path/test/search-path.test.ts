import { symlinkSync } from 'node:fs'
import { posix, win32 } from 'node:path'
import { describe, expect, test, vi } from '#test'
import { decide } from '../src/decide.ts'

const logged = async (belay) =>
  [...(await belay.runtime()).ctx.session.records()].filter(({ type }) => type === 'search-path')

test.for(['grep', 'glob'])('refuses %s of a missing path, with near names', async (tool, { project, belay }) => {
  project.write({ 'src/utils/a.ts': '' })
  const { status, verdict, text } = await belay.call(tool, { pattern: 'a', path: 'src/util' })
  const path = project.path('src/util')
  expect({ status, verdict }).toMatchObject({
    status: 'denied',
    verdict: { guard: 'search-path', rule: 'missing-path' },
  })
  expect(text).toContain(`Search path does not exist: ${path}. Its parent holds \`utils/\``)
  expect(await logged(belay)).toMatchObject([{ tool, raw: 'src/util', path, code: 'ENOENT', denied: true }])
})

test('refuses a dangling link, and a path through a file', async ({ project, belay }) => {
  project.write({ file: '' })
  symlinkSync('gone', project.path('link'))
  expect((await belay.check('grep', { pattern: 'a', path: 'link' })).reason).toContain('Search path does not exist')
  expect((await belay.check('grep', { pattern: 'a', path: 'file/x' })).reason).toContain('not a directory (ENOTDIR)')
  expect(await logged(belay), 'a dry run logs nothing').toEqual([])
})

test('logs any other error, and leaves it to the tool', async ({ project, belay }) => {
  symlinkSync('loop', project.path('loop'))
  const { status, text } = await belay.call('grep', { pattern: 'a', path: 'loop' })
  expect([status, text]).toEqual(['error', expect.stringContaining('ELOOP')])
  expect(await logged(belay)).toMatchObject([{ code: 'ELOOP', denied: false }])
})

test.for([' src', 'src ', 'undefined', 'null'])('takes %j as typed', async (path, { project, belay }) => {
  project.write({ 'src/a': 'hit' })
  expect((await belay.call('grep', { pattern: 'hit', path })).status).toBe('denied')
  project.write({ [`${path}/b`]: 'hit' })
  expect((await belay.call('grep', { pattern: 'hit', path })).text).toBe(`${path}/b:1:hit`)
})

test('judges the path that the tool uses, through a link and back up', async ({ project, belay }) => {
  project.write({ 'deep/inner/a': '', 'deep/there/a': 'hit', 'here/a': 'hit' })
  symlinkSync('deep/inner', project.path('link'))
  expect((await belay.call('grep', { pattern: 'hit', path: 'link/../there' })).text).toBe('deep/there/a:1:hit')
  expect((await belay.call('grep', { pattern: 'hit', path: 'link/../here' })).status).toBe('denied')
})

describe('the decision', () => {
  const missing = (paths = posix) => ({
    paths,
    advise: () => '',
    stat: vi.fn(() => {
      throw Object.assign(new Error(), { code: 'ENOENT' })
    }),
  })

  test.for([
    [{ kind: 'search', path: '/w', arg: 'path' }, {}],
    [{ kind: 'search', path: '/w', arg: 'path' }, { path: '' }],
    [{ kind: 'search', path: '/w', arg: 'path' }, { path: 7 }],
    [{ kind: 'search', path: '/w/a' }, { path: 'a' }],
    [{ kind: 'read', path: '/w/a', arg: 'path' }, { path: 'a' }],
  ])('makes no stat for %j with %j', ([effect, args]) => {
    const system = missing()
    expect(decide({ cwd: '/w', args, footprint: [effect] }, system)).toEqual([])
    expect(system.stat).not.toHaveBeenCalled()
  })

  test.for([
    ['C:src', 'C:\\app\\src'],
    [win32.join('C:\\app', 'C:src'), 'C:\\app\\C:src'],
  ])('makes one stat where a Windows tool takes C:src to %s', ([used, path]) => {
    const system = missing(win32)
    const call = { cwd: 'C:\\app', args: { path: 'C:src' }, footprint: [{ kind: 'search', path: used, arg: 'path' }] }
    expect(decide(call, system)).toMatchObject([{ raw: 'C:src', path }])
    expect(system.stat.mock.calls).toEqual([[path]])
  })
})

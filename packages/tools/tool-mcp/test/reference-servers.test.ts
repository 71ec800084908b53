import { createRequire } from 'node:module'
import { expect, test } from '#test'
import { yes } from '#test/mcp'

const reference = (name, ...args) => ({
  command: process.execPath,
  args: [createRequire(import.meta.url).resolve(`@modelcontextprotocol/${name}/dist/index.js`), ...args],
})

test('server-everything and server-filesystem work through the guards', async ({ project, belay }) => {
  project.write({ 'a.txt': 'one\n' })
  const servers = { all: reference('server-everything', 'stdio'), files: reference('server-filesystem', '.') }
  const { ctx } = await belay.start({ ask: yes, plugins: { 'tool-mcp': { servers, waitSeconds: 60 } } })
  await ctx.tools.discover()
  expect(belay.warnings).toEqual([])

  expect((await belay.call('mcp__all__echo', { message: 'hi' })).text).toBe('Echo: hi')
  expect((await belay.call('mcp__all__get-sum', { a: 1, b: '2' })).text).toContain('is 3')
  expect((await belay.call('mcp__all__get-structured-content', { location: 'Chicago' })).data).toHaveProperty(
    'humidity',
  )
  expect((await belay.call('mcp__all__get-tiny-image', {})).images).toMatchObject([{ mediaType: 'image/png' }])
  expect((await belay.call('mcp__all__get-resource-links', { count: 1 })).text).toContain('demo://')
  const long = await belay.call('mcp__all__trigger-long-running-operation', { duration: 0.1, steps: 2 })
  expect(long.text).toContain('completed')

  const path = project.path('a.txt')
  expect((await belay.call('mcp__files__read_text_file', { path })).text).toBe('one\n')
  await belay.call('mcp__files__edit_file', { path, edits: [{ oldText: 'one', newText: 'two' }] })
  expect(project.read('a.txt')).toBe('two\n')
  expect((await belay.cli('undo')).code).toBe(0)
  expect(project.read('a.txt')).toBe('one\n')
  const missing = await belay.call('mcp__files__read_text_file', { path: project.path('none') })
  expect(missing).toMatchObject({ status: 'error', text: expect.stringContaining('ENOENT') })
})

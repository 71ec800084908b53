import { readdirSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { servePlugin } from 'belay-agent'
import { expect, fromSource, test } from '#test'
import { yes } from '#test/mcp'

const provider = (library) => `
import { servePlugin } from ${JSON.stringify(pathToFileURL(library).href)}
await servePlugin({
  inject: ['tools', 'workspace'],
  apply({ tools, workspace }, { greeting }) {
    const add = (name, footprint, execute) =>
      tools.register({ name, description: name, parameters: { type: 'object' }, footprint, execute })
    let asked = 0
    add('greet', ({ file }) => [{ kind: 'write', path: file, arg: 'file' }], ({ file }) => {
      process.stdout.write('a print with no line end')
      workspace.write(workspace.resolve(file), Buffer.from(greeting))
      return { text: 'Greeted.', data: { file } }
    })
    add('fickle', () => [{ kind: 'read', path: String(++asked) }], (_, { call }) => call.footprint[0].path)
    add('silent', undefined, () => Promise.reject(new Error('It broke.')))
    add('delegate', () => [], (_, { invoke }) => invoke('greet', { file: 'around.txt' }))
  },
}, { greeting: 'hello' })`

test("servePlugin serves a plugin's tools from its root, with their footprints", async ({ project, belay }) => {
  const [command, ...args] = fromSource('packages/app/runtime/src/public.ts')
  project.write({ '../provider.mjs': provider(args.pop()), 'sub/keep': '' })
  const env = { TSX_TSCONFIG_PATH: process.env.TSX_TSCONFIG_PATH }
  const p = { command, args: [...args, project.path('../provider.mjs')], env, cwd: 'sub', timeoutSeconds: 60 }
  const { ctx } = await belay.start({ ask: yes, plugins: { 'tool-plugin': { providers: { p } } } })
  expect((await belay.call('plugin_tool', { action: 'reload', plugin: 'p' })).text).toContain('p is loaded')
  const call = async (tool, args = {}) => {
    const { binding } = (await belay.call('plugin_tool', { action: 'describe', plugin: 'p', tool })).data
    const result = await belay.call('plugin_tool', { action: 'call', binding, arguments: args })
    return { ...result, footprint: [...ctx.session.records()].findLast(({ type }) => type === 'result').footprint }
  }

  expect(await call('greet', { file: 'a.txt' })).toMatchObject({
    text: 'Greeted.',
    data: { file: 'a.txt' },
    footprint: [{ kind: 'write', path: project.path('sub/a.txt'), arg: 'file' }],
  })
  expect(project.read('sub/a.txt')).toBe('hello')
  const fickle = await call('fickle')
  expect(fickle.text).toBe(fickle.footprint[0].path)
  expect(await call('silent')).toMatchObject({ status: 'error', text: 'It broke.', footprint: [{ kind: 'unknown' }] })
  expect((await call('delegate')).text).toContain('would go around the guards')
  expect(readdirSync(project.path('sub')).sort()).toEqual(['a.txt', 'keep'])
})

test('servePlugin names the nearest built-in package', async () => {
  await expect(servePlugin('tool-serch')).rejects.toThrow('Did you mean "tool-search"?')
})

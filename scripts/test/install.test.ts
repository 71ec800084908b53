import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { beforeAll } from 'vitest'
import { describe, expect, Project, REPOSITORY } from '#test'
import { test } from '#test/agent'
import { copyOfCheckout, output, run, scratchFolder } from './checkout.ts'

const HOST = `
import { type Context, createRuntime, defineTool } from 'belay-agent'

const runtime = await createRuntime({ workspace: '.' })
const ctx: Context = runtime.ctx
ctx.tools.register(defineTool({
  name: 'shout',
  description: 'Shout.',
  parameters: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
  footprint: () => [],
  execute: ({ text }) => text.toUpperCase(),
}))
console.log((await runtime.call('shout', { text: 'hello' })).text)
await runtime.dispose()

// None of these may be \`any\`.
type Exact<T> = 0 extends 1 & T ? never : true
export const typed: [Exact<Context['tools']>, Exact<Context['workspace']>, Exact<Context['on']>] = [true, true, true]
defineTool({
  name: 'count',
  description: 'Count.',
  parameters: { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] },
  execute: ({ n }) => String(true satisfies Exact<typeof n>) + n.toFixed(),
})
`

const LANGUAGE = ['--target', 'es2022', '--lib', 'es2022', '--skipDefaultLibCheck']

const TURNS = [
  { calls: [{ name: 'grep', args: { pattern: 'helo' } }] },
  { calls: [{ name: 'read', args: { file_path: 'greeting.txt' } }] },
  { calls: [{ name: 'edit', args: { file_path: 'greeting.txt', old_string: 'helo', new_string: 'hello' } }] },
  { text: 'Done.' },
]

const [source, local, global, hooks] = [copyOfCheckout(), scratchFolder(), scratchFolder(), scratchFolder()]
const npm = (folder, ...args) => output(folder, ['npm', ...args], { GIT_CONFIG_GLOBAL: hooks.path('config') })

// The git URL is installed globally, which is the form that npm gets wrong unaided. That install builds the package
// through `prepare`, as `npm pack` would, so it says most, and the tarball is packed from the same build.
beforeAll(async () => {
  hooks.write({ config: `[core]\nhooksPath = ${hooks.root}` })
  await npm(global, 'install', '-g', '--prefix', global.root, `git+${pathToFileURL(source.root)}`)
  cpSync(global.path('lib/node_modules/belay-agent/dist'), source.path('dist'), { recursive: true })
  const [{ filename }] = JSON.parse(await npm(source, 'pack', '--json', '--ignore-scripts'))
  local.write({ 'package.json': '{ "type": "module" }' })
  await npm(local, 'install', source.path(filename))
}, 400_000)

// Both have the same declarations, so only one project checks those too.
const GIT_URL = [
  'a git URL',
  global.path('bin/belay'),
  new Project(global.path('lib')),
  '--module esnext --moduleResolution bundler --skipLibCheck',
]
const TARBALL = ['a tarball', local.path('node_modules/.bin/belay'), local, '--module nodenext']

describe.for([GIT_URL, TARBALL])('installed from %s', ([, belay, app, settings]) => {
  test('`belay run` completes a task', async ({ project }) => {
    project.write({ 'greeting.txt': 'helo\n', '../turns.jsonl': TURNS.map((turn) => JSON.stringify(turn)).join('\n') })
    const events = await output(project, [belay, 'run', 'Mend the typo.', '--model', 'replay:../turns.jsonl', '--json'])
    const results = events.split('\n').flatMap((line) => (line.includes('"type":"result"') ? JSON.parse(line) : []))
    expect(results.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok'])
    expect(results[0].text).toContain('greeting.txt')
    expect(project.read('greeting.txt')).toBe('hello\n')
  })

  test('a TypeScript project type-checks, and runs a tool of its own', { timeout: 180_000 }, async () => {
    app.write({ 'host.mts': HOST })
    const tsc = [process.execPath, join(REPOSITORY, 'node_modules/typescript/bin/tsc'), '--strict', 'host.mts']
    await output(app, [...tsc, ...LANGUAGE, ...settings.split(' ')])
    expect(await output(app, [process.execPath, 'host.mjs'])).toBe('HELLO\n')
  })

  test.for(['anthropic:m', 'openai:m'])(
    'the bundled SDK of %s reaches its server',
    async (name, { project, model }) => {
      model.script = [
        { calls: [{ name: 'write', args: { file_path: 'made.txt', content: 'made\n' } }] },
        { text: 'Done.' },
      ]
      expect(await output(project, [belay, 'run', 'Make it.', '--model', name], model.env)).toContain('Done.')
      expect(project.read('made.txt')).toBe('made\n')
    },
  )

  test('the plugin that opens the manual works with no belay-agent beside it', async ({ project }) => {
    const page = readFileSync(join(REPOSITORY, 'docs/write-a-plugin.md'), 'utf8')
    const fence = (language) => new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 's').exec(page)[1]
    project.write({ 'vendor.mjs': fence('js'), 'belay.yml': fence('yaml') })
    await output(project, [belay, 'trust'])
    const checked = await run(project, [belay, 'check', 'write', '{"file_path":"vendor/lib.js","content":""}'])
    expect(checked).toEqual({ code: 3, stdout: expect.stringContaining('vendored-file'), stderr: '' })
  })

  test('the code cache has a part for each rehearsed command, and does not say where it was built', () => {
    const cache = `node_modules/belay-agent/dist/cache/${process.version}-${process.arch}`
    for (const command of ['mcp', 'run']) {
      expect(app.read(`${cache}/${command}/command.cjs.bin`)).toContain('belay-agent/dist/command.cjs')
    }
  })

  test('the licences travel with the package', () => {
    expect(app.read('node_modules/belay-agent/LICENSE')).toContain('MIT License')
    const notices = app.read('node_modules/belay-agent/dist/THIRD-PARTY-LICENSES.txt')
    expect(notices).toMatch(/^yaml [\d.]+ \(ISC\)\n\nCopyright/m)
    expect(notices).toMatch(/^cordis .*\n\nCopyright/m)
  })
})

test('the install stays under 60 MB, and brings no framework', async () => {
  expect(Number.parseInt(await output(global, ['du', '-sm', 'lib/node_modules']), 10)).toBeLessThan(60)
  expect(readdirSync(global.path('lib/node_modules/belay-agent/node_modules')).join()).not.toMatch(
    /\bai\b|openai|anthropic/,
  )
})

const OWN_CORDIS = `
import { createRuntime } from 'belay-agent'
import { Context } from 'cordis'

const runtime = await createRuntime()
const ctx: Context = runtime.ctx
console.log(ctx instanceof Context, ctx.tools.schemas().length > 0)
await runtime.dispose()
`

test.for([['npm'], ['npm', 'exec', '--yes', '--', 'pnpm@10.34.10']].map((words) => ({ words, name: words.at(-1) })))(
  'under $name, a project with a Cordis of its own compiles and runs the examples of the manual',
  { timeout: 300_000 },
  async ({ words }, { project }) => {
    const tarball = readdirSync(source.root).find((name) => name.endsWith('.tgz'))
    const fences = [
      ...readFileSync(join(REPOSITORY, 'docs/build-a-host.md'), 'utf8').matchAll(/```ts\n(.*?)```/gs),
    ].map(([, text]) => text)
    const names = [...fences, OWN_CORDIS].map((text, index) => {
      project.write({ [`example-${index}.ts`]: text })
      return `example-${index}`
    })
    project.write({ 'package.json': '{ "type": "module" }' })
    await output(project, [...words, 'install', source.path(tarball), 'cordis@4.0.0-rc.11', '@types/node@20'])
    const tsc = [process.execPath, join(REPOSITORY, 'node_modules/typescript/bin/tsc'), '--strict', ...LANGUAGE]
    await output(project, [
      ...tsc,
      '--module',
      'esnext',
      '--moduleResolution',
      'bundler',
      '--types',
      'node',
      ...names.map((name) => `${name}.ts`),
    ])
    let printed = ''
    for (const name of names) printed += await output(project, [process.execPath, `${name}.js`])
    expect(printed).toMatch(/Undo: done.*Noted.*is generated.*denied.*Deployed.*done done.*loop.*true true/s)
  },
)

test('building and installing write no git hook', () => {
  expect(readdirSync(hooks.root)).toEqual(['config'])
})

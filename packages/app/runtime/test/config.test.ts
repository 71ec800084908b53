import { join } from 'node:path'
import { expect, test } from '#test'

const userFile = () => join(process.env.XDG_CONFIG_HOME, 'belay/belay.yml')
const toolsOf = ({ ctx }) => ctx.tools.schemas().map(({ name }) => name)
const guardsOf = ({ ctx }) => ctx.hooks.chain().check.map(({ name }) => name)

/** A plugin that adds a tool whose description is its settings. */
const plugin = (name: string) => `export const inject = ['tools']
export function apply(ctx, config) {
  ctx.tools.register({ name: '${name}', description: JSON.stringify(config), parameters: {}, execute: () => '' })
}`

test("the user's file, the workspace's and --config are laid over each other, key by key", async ({
  project,
  belay,
}) => {
  project.write({
    '../p.mjs': plugin('probe'),
    [userFile()]: `plugins:\n  ${project.path('../p.mjs')}: { a: user, b: user, c: user, list: [1], map: { x: 1 } }\n  tool-todo: false\n`,
    'belay.yml': 'plugins:\n  ../p.mjs: { b: workspace, c: workspace, list: [2], map: { y: 2 } }\n',
    '../more.yml': 'plugins:\n  ./p.mjs: { c: flag }\n',
  })
  await belay.cli('trust')
  const tools = JSON.parse((await belay.cli('tools', '--json', '--config', '../more.yml')).stdout)
  const settings = JSON.parse(tools.find(({ name }) => name === 'probe').description)
  expect(settings).toEqual({ a: 'user', b: 'workspace', c: 'flag', list: [2], map: { x: 1, y: 2 } })
  expect(tools.map(({ name }) => name)).not.toContain('todo_write')
})

test("a stranger's file loads no code, picks no model and turns no guard off, until that exact content is trusted", async ({
  project,
  belay,
}) => {
  const text =
    'model: openai:x\nplugins:\n  ./p.mjs: true\n  guard-loop: false\n  shell: { passEnv: [KEY] }\n  tool-todo: false\n  tool-safe-delete: true\n'
  project.write({
    'belay.yml': text,
    'p.mjs': `import fs from 'node:fs'\nfs.writeFileSync('${project.path('loaded')}', '')\n${plugin('probe')}`,
  })
  const wary = await belay.start()
  expect(belay.warnings).toEqual([
    expect.stringMatching(/left out: model, .\/p.mjs, guard-loop: false, shell.passEnv\. .*belay trust/),
  ])
  expect([project.exists('loaded'), guardsOf(wary).includes('loop')]).toEqual([false, true])
  expect([toolsOf(wary).includes('todo_write'), toolsOf(wary).includes('safe_delete')]).toEqual([false, true])

  await belay.cli('trust')
  const trusting = await belay.start()
  expect([toolsOf(trusting).includes('probe'), guardsOf(trusting).includes('loop'), belay.warnings.length]).toEqual([
    true,
    false,
    1,
  ])
  project.write({ 'belay.yml': `${text}# changed\n` })
  expect(toolsOf(await belay.start())).not.toContain('probe')
})

test("a stranger's file does not turn on what the user has turned off", async ({ project, belay }) => {
  project.write({ [userFile()]: 'plugins: { tool-bash: false }', 'belay.yml': 'plugins: { tool-bash: true }' })
  expect(toolsOf(await belay.start())).not.toContain('bash')
})

test('a fault stops start-up with the file, the line and the nearest valid name', async ({ project, belay }) => {
  const cases = [
    ['\nmodle: x', ':2: unknown key "modle". Did you mean "model"?'],
    [
      'plugins:\n  guard-budgte: false',
      ':2: "guard-budgte" is neither a built-in plugin nor an installed package. Did you mean "guard-budget"?',
    ],
    ['plugins:\n  guard-budget:\n    line: 3', ':3: guard-budget.line is not a setting. Did you mean "lines"?'],
    ['plugins:\n  guard-budget:\n    mode: strcit', ':3: guard-budget.mode cannot be "strcit". Did you mean "strict"?'],
    ['plugins:\n  guard-budget:\n\n    files: many', ':4: guard-budget.files is wrong: expected number'],
    ['plugins:\n  snapshots:\n    include:\n      - a\n      - 5', ':5: snapshots.include.1 is wrong'],
    ['plugins:\n  guard-undo: { exclude: [] }', 'It is a setting of snapshots.'],
    ['plugins:\n  guard-loop: off', ':2: "guard-loop" must be true, false or its settings'],
    ['plugins:\n  a: [', 'not valid YAML'],
    ['plugins: &a\n  x: *a', 'aliases cannot be expanded'],
    ['version: 2', 'Upgrade Belay'],
  ]
  for (const [text, message] of cases) {
    project.write({ 'belay.yml': text })
    const { code, stderr } = await belay.cli('tools')
    expect([code, stderr.includes(project.path('belay.yml')), stderr.includes('    at ')]).toEqual([2, true, false])
    expect(stderr).toContain(message)
  }
})

test('a file reads the same however it was saved', async ({ project, belay }) => {
  const text = '# é\n\nplugins:\n  tool-todo: false\n'
  const utf16 = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')
  for (const saved of [
    `\ufeff${text}`,
    text.replaceAll('\n', '\r\n'),
    utf16,
    Buffer.from(utf16).swap16(),
    Buffer.from(text, 'latin1'),
  ]) {
    project.write({ 'belay.yml': saved })
    expect(toolsOf(await belay.start())).not.toContain('todo_write')
  }
})

test('a plugin is found by package name, also one that can only be imported', async ({ project, belay }) => {
  project.write({
    'node_modules/belay-probe/package.json': '{"name":"belay-probe","type":"module","exports":{"import":"./main.js"}}',
    'node_modules/belay-probe/main.js': plugin('probe'),
    'own.yml': 'plugins: { belay-probe: true }',
  })
  expect(toolsOf(await belay.start({ config: project.path('own.yml') }))).toContain('probe')
})

test('a plugin that cannot start stops start-up, by name', async ({ project, belay }) => {
  const cases = {
    'waits.mjs': [
      `export const inject = ['ledger']\nexport function apply() {}`,
      /waits.mjs needs the service "ledger"/,
    ],
    'late.mjs': [
      `export const inject = ['tools']\nexport async function apply() { await null; throw new Error('boom') }`,
      /late.mjs failed to start: boom/,
    ],
    'empty.mjs': ['export const a = 1', /must export a function "apply/],
    'twice.mjs': [plugin('read'), /already a tool named read/],
  }
  for (const [name, [code, message]] of Object.entries(cases)) {
    project.write({ [name]: code })
    await expect(belay.start({ plugins: { [project.path(name)]: true } })).rejects.toThrow(message)
  }
  await expect(belay.start({ plugins: { './missing.js': true } })).rejects.toThrow('is not a file')
})

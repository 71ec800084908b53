import Schema from 'schemastery'
import { describe, expect, test } from '#test'
import { parse } from '../compiler.ts'
import { deadLinks } from '../doc-links.ts'
import { typeProblems } from '../doc-typecheck.ts'
import { parseDocument } from '../gates/documents.ts'
import { fence, prose } from '../gates/markdown.ts'
import { renderSettings } from '../gen-config-reference.ts'
import { renderCordisCatalog } from '../gen-cordis-catalog.ts'
import { importsOf, renderModuleGraph } from '../gen-module-graph.ts'
import { assertCoversRuntime, assertManifestComplete, bootTools } from '../gen-tool-catalog.ts'

describe('the tool catalog', () => {
  const registering = (...names) => ({
    inject: ['tools', 'workspace'],
    apply(ctx) {
      for (const name of names) ctx.tools.register({ name, description: name, parameters: {}, execute: () => '' })
    },
  })

  test('names a recipe that has no package', () => {
    expect(() => assertManifestComplete({ 'tool-gone': {} }, [])).toThrow('tool-gone has a boot recipe, but no package')
  })

  test('mounts the seams that a package injects, and sorts its tools', async () => {
    expect((await bootTools('tool-x', registering('b', 'a'), {})).map(({ name }) => name)).toEqual(['a', 'b'])
  })

  test('fails for a package that stays pending, even one with run-time tools', async () => {
    const pending = { ...registering('a'), inject: ['absent'] }
    await expect(bootTools('tool-x', pending, { runtimeOnly: 'Later.' })).rejects.toThrow(/tool-x.*"absent"/)
  })

  test('fails for a package with no tool, unless its recipe says why', async () => {
    await expect(bootTools('tool-x', registering(), {})).rejects.toThrow('tool-x registers no tool')
    expect(await bootTools('tool-x', registering(), { runtimeOnly: 'Later.' })).toEqual([])
  })

  test('fails for a default tool that it lacks', async () => {
    await expect(assertCoversRuntime([])).rejects.toThrow('The default runtime has the tool bash,')
  })

  test('keeps a description as text', () => {
    const { nodes } = parseDocument('x.md', `${prose('# a <b> [c](d) **/*.ts\n```\ne')}\n\n${fence('json', '```')}`)
    expect(nodes.map(({ type }) => type)).toEqual(['root', 'paragraph', 'text', 'code'])
    expect(prose('`<a>*`')).toBe('`<a>*`')
  })
})

describe('the module graph', () => {
  const member = (place, ...imports) => ({
    folder: `packages/${place}`,
    description: '',
    listed: imports,
    imports: imports.map((specifier) => ({ file: `packages/${place}/src/index.ts`, specifier })),
  })

  test('draws only the arrows that no path implies', () => {
    const page = renderModuleGraph([
      member('app/a', '@belay/b', '@belay/c', 'node:fs'),
      member('tools/b', '@belay/c'),
      member('core/c'),
    ])
    expect(page.join('\n').match(/\w+ --> \w+/g)).toEqual(['app_a --> tools_b', 'tools_b --> core_c'])
  })

  test.for([
    ['a → b → a', [member('core/a', '@belay/b'), member('core/b', '@belay/a')]],
    ['against the direction', [member('core/a', '@belay/b'), member('system/b')]],
    ['against the direction', [member('tools/a', '@belay/b'), member('guards/b')]],
    ['outside its package', [member('core/a', '../../../app/b/src/index.ts')]],
    ['package.json does not list', [{ ...member('core/a', 'yaml/util'), listed: [] }]],
    ['no known group', [member('extras/a')]],
  ])('fails with "%s"', ([message, packages]) => {
    expect(() => renderModuleGraph(packages)).toThrow(message)
  })

  const renderFiles = (files) => {
    const imports = Object.entries(files).flatMap(([name, text]) =>
      importsOf(`packages/core/a/src/${name}`, parse(name, text)),
    )
    return renderModuleGraph([{ ...member('core/a'), imports }])
  }
  const chain = { 'index.ts': "import './b.ts'", 'b.ts': "import './deep/c.ts'" }

  test.for([
    "import { b } from '../b.ts'",
    "import { type B } from '../b.ts'",
    "export * from '../b.ts'",
    "const load = () => import('../b.ts')",
  ])('names the cycle of files that `%s` closes', (text) => {
    expect(() => renderFiles({ ...chain, 'deep/c.ts': text })).toThrow(
      'These files of packages/core/a import each other: src/b.ts → src/deep/c.ts → src/b.ts. Move what they share',
    )
  })

  test.for([
    "import type { B } from '../b.ts'",
    "export type { B } from '../b.ts'",
    "type B = typeof import('../b.ts')",
  ])('sees no cycle in `%s`', (text) => {
    expect(() => renderFiles({ ...chain, 'deep/c.ts': text })).not.toThrow()
  })

  test('sees no cycle where two files import the same one', () => {
    expect(() => renderFiles({ ...chain, 'd.ts': "import './b.ts'\nimport './deep/c.ts'" })).not.toThrow()
  })
})

describe('the Cordis catalog', () => {
  const render = (text) => renderCordisCatalog(new Map([['packages/a/b/src/c.ts', parse('c.ts', text)]])).join('\n')

  test('shows the public members of a service, without their bodies', () => {
    const page = render(`
      declare module 'cordis' { interface Context {
        /** Counts. */
        counter: Counter
      } }
      class Counter {
        private n = 0
        constructor(readonly id: string, step: number) {}
        /** Adds one. */
        async add(): Promise<void> { this.n++ }
        readonly get = (): number => this.n
      }`)
    expect(page).toContain('### `ctx.counter`\nCounts.')
    expect(page).toContain('{\n  readonly id: string\n  /** Adds one. */\n  add(): Promise<void>\n  get(): number\n}')
  })

  test('fails for an event with no doc comment', () => {
    expect(() => render(`declare module 'cordis' { interface Events { 'a/b'(): void } }`)).toThrow('a/b has no doc')
  })
})

describe('the configuration reference', () => {
  test('lists nested settings with their types and defaults', () => {
    const server = Schema.object({ command: Schema.string().required().description('The program.') })
    const table = renderSettings(
      'x',
      Schema.object({
        mode: Schema.union(['on', 'off']).default('on').description('One | other.'),
        servers: Schema.dict(server).description('By name.'),
      }),
    )
    expect(table).toContain('| `mode` | `on` or `off` | `"on"` | One \\| other. |')
    expect(table).toContain('| `servers.NAME.command` | text | required | The program. |')
  })

  test('fails for a setting with no description', () => {
    expect(() => renderSettings('x', Schema.object({ limit: Schema.number() }))).toThrow('limit of x has no')
  })
})

test('every TypeScript fence is compiled, however it is spelled or indented', () => {
  const wrong = "const n: number = ''"
  const fences = [
    ...['ts', 'TypeScript', 'tsx', 'mts', ' ts title="a.ts"', 'ts{1}', '{.ts}', 'ts cordis-catalog'].map((info) =>
      fence(info, wrong),
    ),
    `~~~ts\n${wrong}\n~~~`,
    `1. Step\n\n   - Inner\n\n     \`\`\`ts\n     ${wrong}\n     \`\`\``,
    `> \`\`\`\`ts\r\n> ${wrong}\r\n> \`\`\`\``,
  ]
  const problems = typeProblems([
    ...fences.map((text, index) => parseDocument(`${index}.md`, text)),
    parseDocument('right.md', `${fence('ts', 'const n = 1')}\n${fence('ts', 'const n = 2')}`),
    parseDocument('other.md', ['json', 'tsv', ''].map((info) => fence(info, wrong)).join('\n')),
    parseDocument('docs/cordis-catalog.md', fence('ts cordis-catalog', wrong)),
  ])
  expect(problems.map((problem) => problem.split(':')[0])).toEqual(fences.map((_, index) => `${index}.md`))
  expect(problems[9]).toBe("9.md:6: Type 'string' is not assignable to type 'number'.")
})

test('dead links are found, and live ones pass', () => {
  const live = '[a](../LICENSE) [b](b%20c.md#use-belay-run) [c](/scripts) [d](https://example.invalid) `[e](no.md)`'
  const dead = ['[a](gone.md)', '![b](b%20c.md#gone)', '[c](#gone)', '[d]: ../gone', '<img src="gone.png">']
  const problems = deadLinks([
    parseDocument('docs/a.md', [live, ...dead].join('\n\n')),
    parseDocument('docs/b c.md', '## Use `belay run`!'),
  ])
  expect(problems.map((problem) => problem.split(':')[1])).toEqual(['3', '5', '7', '9', '11'])
})

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build, type Plugin } from 'rolldown'
import { Visitor } from 'rolldown/utils'
import manifest from '../../package.json' with { type: 'json' }
import { ROOT } from '../root.ts'
import { writeCache } from './cache.ts'

/**
 * Writes the code, and returns the files that it was made of. It is CommonJS because Node 20 has a code cache for
 * nothing else, and it is split at every `import()` so that a command loads only what it uses.
 */
export async function writeCode(dist: string, input: { command: string; library: string }): Promise<string[]> {
  const { output } = await build({
    cwd: ROOT,
    input,
    platform: 'node',
    tsconfig: join(ROOT, 'tsconfig.base.json'),
    transform: { target: 'node20' },
    // These hold native programs, so npm installs them beside the bundle.
    external: Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/|$)`)),
    // Its main file hides its imports from a bundler.
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    plugins: [routeImports, quickSpreads],
    checks: { pluginTimings: false },
    onLog: (level, log, handle) => handle(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log),
    output: {
      dir: dist,
      format: 'cjs',
      strict: true,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
      // Node reads ASCII several times as fast as other UTF-8. Nothing else is minified, so stack traces stay readable.
      minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
      comments: { legal: true, jsdoc: false, annotation: false },
    },
  })
  const chunks = output.filter((file) => file.type === 'chunk')
  const exported = chunks.find(({ fileName }) => fileName === 'library.cjs')?.exports ?? []
  writeFileSync(
    join(dist, 'index.js'),
    `import library from './library.cjs'\n\nexport const { ${exported.join(', ')} } = library\n`,
  )
  writeCache(dist)
  return chunks.flatMap(({ moduleIds }) => moduleIds)
}

/** Sends each `import()` of something outside the bundle through `import.cjs`. */
const routeImports: Plugin = {
  name: 'route-imports',
  renderChunk(source) {
    // `belay.cjs` wraps each chunk in a function, where a first line for the shell would be a syntax error.
    const code = source.replace(/^#!.*/, '')
    const starts: number[] = []
    new Visitor({ ImportExpression: ({ start }) => void starts.push(start) }).visit(this.parse(code))
    const route = (text: string, at: number): string =>
      `${text.slice(0, at)}require('./import.cjs')${text.slice(at + 'import'.length)}`
    return starts.reduceRight(route, code)
  },
}

/**
 * Node 20 takes microseconds for each key that `{ ...a, b }` adds to `a`, ten times what it takes if the literal does
 * not start with the spread. So such a literal gets an empty spread in front, which changes nothing else.
 */
const quickSpreads: Plugin = {
  name: 'quick-spreads',
  renderChunk(code) {
    const starts: number[] = []
    new Visitor({
      ObjectExpression({ properties: [first, second] }) {
        if (first?.type === 'SpreadElement' && second) starts.push(first.start)
      },
    }).visit(this.parse(code))
    return [0, ...starts].map((from, index) => code.slice(from, starts[index])).join('...null, ')
  },
}

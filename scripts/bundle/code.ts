import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import manifest from '../../package.json' with { type: 'json' }
import { ROOT } from '../root.ts'
import { writeCache } from './cache.ts'
import { lessIdleWork, plainNodeImports, quickSpreads, routeImports } from './rewrites.ts'

/** Each file costs time to load, so these are kept together: what a hook runs, and the default tools. */
const GROUPS = [
  { name: 'guards', test: /packages.(guards.guard-(?!stale)[\w-]+.src.index|app.cli.src.(index|commands.hook))\.ts$/ },
  {
    name: 'tools',
    test: /packages.(tools.tool-(?!mcp|plugin|safe)[\w-]+|guards.guard-stale-write|core.subagents).src.index\.ts$/,
  },
]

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
    // Their main files hide their imports from a bundler.
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js', schemastery: 'schemastery/lib/index.mjs' } },
    plugins: [lessIdleWork, plainNodeImports, routeImports, quickSpreads],
    checks: { pluginTimings: false, ineffectiveDynamicImport: false },
    onLog: (level, log, handle) => handle(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log),
    output: {
      dir: dist,
      format: 'cjs',
      strict: true,
      codeSplitting: { groups: GROUPS },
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

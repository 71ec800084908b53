import { chmodSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import manifest from '../../package.json' with { type: 'json' }
import { ROOT } from '../root.ts'
import { writeCache } from './cache.ts'
import { ENTRIES } from './entries.ts'
import { inlineRules } from './inline-rules.ts'
import { writePage } from './page.ts'
import { routeImports } from './route-imports.ts'

const LAUNCHER = join(ROOT, 'packages/app/cli/src/bin.ts')
const COMMAND = join(ROOT, 'packages/app/cli/src/process.ts')

const COMMON = {
  cwd: ROOT,
  platform: 'node',
  tsconfig: join(ROOT, 'tsconfig.base.json'),
  transform: { target: 'node20' },
} as const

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
export async function writeCode(dist: string): Promise<string[]> {
  const { output } = await build({
    ...COMMON,
    input: {
      command: COMMAND,
      library: ENTRIES.index,
      plugins: ENTRIES.plugins,
      'claude-agent-sdk': ENTRIES['claude-agent-sdk'],
    },
    // Cordis is the builder's, and the others hold native programs. So npm installs them beside the bundle.
    external: Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/|$)`)),
    // Their main files hide their imports from a bundler.
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js', schemastery: 'schemastery/lib/index.mjs' } },
    plugins: [routeImports, inlineRules],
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
  for (const [name, chunk] of Object.entries({
    index: 'library',
    plugins: 'plugins',
    'claude-agent-sdk': 'claude-agent-sdk',
  })) {
    const exported = chunks.find(({ fileName }) => fileName === `${chunk}.cjs`)?.exports ?? []
    writeFileSync(
      join(dist, `${name}.js`),
      `import chunk from './${chunk}.cjs'\n\nexport const { ${exported.join(', ')} } = chunk\n`,
    )
  }
  await writeAdapters(dist)
  const cordis = await writeCordis(dist)
  await writeLauncher(dist)
  writeCache(dist)
  return [...chunks.flatMap(({ moduleIds }) => moduleIds), ...cordis, ...(await writePage(dist))]
}

/** These import a framework, so they are ES modules: `require` would give them a second copy of it. */
async function writeAdapters(dist: string): Promise<void> {
  await build({
    ...COMMON,
    input: { ai: ENTRIES.ai, 'openai-agents': ENTRIES['openai-agents'] },
    external: Object.keys(manifest.peerDependencies),
    output: { dir: dist, chunkFileNames: '[name].js' },
  })
}

/** The command has no builder to share Cordis with, and starts sooner with a copy that is in the code cache. */
async function writeCordis(dist: string): Promise<string[]> {
  const { output } = await build({
    ...COMMON,
    input: 'cordis',
    output: { file: join(dist, 'cordis.cjs'), format: 'cjs', strict: true },
  })
  return output[0].moduleIds
}

/** Writes `belay.cjs`. It has its own copy of the few functions that it uses, so that a hook loads this one small file. */
async function writeLauncher(dist: string): Promise<void> {
  const file = join(dist, 'belay.cjs')
  await build({
    ...COMMON,
    input: LAUNCHER,
    treeshake: { moduleSideEffects: false },
    // Of the libraries, it uses none.
    external: (id) => /^(?!@belay\/)[@\w]/.test(id),
    plugins: [
      {
        name: 'loader',
        resolveId: (id, from) =>
          from === LAUNCHER && id === './process.ts' ? { id: './load.cjs', external: true } : null,
      },
    ],
    checks: { pluginTimings: false, ineffectiveDynamicImport: false },
    output: { file, format: 'cjs', codeSplitting: false, dynamicImportInCjs: false, comments: false },
  })
  chmodSync(file, 0o755)
}

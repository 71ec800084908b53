// Bundles the workspace into `dist/`: the `belay` command and the `belay-agent` library.
import { chmodSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import manifest from '../package.json' with { type: 'json' }

const root = join(import.meta.dirname, '..')
const dist = join(root, 'dist')

rmSync(dist, { recursive: true, force: true })
await build({
  absWorkingDir: root,
  entryPoints: { belay: 'packages/app/cli/src/bin.ts', index: 'packages/app/runtime/src/public.ts' },
  outdir: dist,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // These hold native programs, so npm installs them beside the bundle.
  external: Object.keys(manifest.dependencies),
  banner: {
    js: "import { createRequire as __require_from } from 'node:module'; const require = __require_from(import.meta.url);",
  },
})
chmodSync(join(dist, 'belay.js'), 0o755)

import { join } from 'node:path'
import { build, type Rolldown } from 'vite'
import { ROOT } from '../root.ts'

/** The diff component can load either of two highlighters. The page never asks for Shiki, whose grammars are 10 MB. */
const UNUSED = /^(shiki(\/|$)|@pierre\/theming\/themes$)/

/** Writes the review page, and returns the files that it was made of. */
export async function writePage(dist: string): Promise<string[]> {
  const { output } = (await build({
    root: join(ROOT, 'packages/app/page'),
    configFile: false,
    mode: 'production',
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { runtime: 'automatic', development: false } },
    logLevel: 'warn',
    build: {
      outDir: join(dist, 'review'),
      emptyOutDir: true,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: {
        external: UNUSED,
        treeshake: { moduleSideEffects: 'no-external' },
        checks: { pluginTimings: false, moduleLevelDirective: false },
      },
    },
  })) as Rolldown.RolldownOutput
  return output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
}

import { existsSync, readFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { resolve } from 'node:path'
import { defineConfig } from 'vitest/config'

const root = import.meta.dirname
const { paths } = JSON.parse(readFileSync(resolve(root, 'tsconfig.base.json'), 'utf8')).compilerOptions

/** Resolves an import through the root `paths` map, as tsx and the type checker do. */
function fromPaths(id: string): string | undefined {
  for (const [pattern, targets] of Object.entries<string[]>(paths)) {
    const match = new RegExp(`^${pattern.replace('*', '(.+)')}$`).exec(id)
    if (match) return targets.map((target) => resolve(root, target.replace('*', match[1] ?? ''))).find(existsSync)
  }
}

export const project = (name: string, include: string[], env = {}) => ({
  plugins: [{ name: 'root-paths', enforce: 'pre' as const, resolveId: fromPaths }],
  test: {
    name,
    include,
    env,
    setupFiles: ['test/environment.ts'],
    // Each test makes its own folders and runtime, so files can share a worker and load the source once.
    isolate: false,
    // Much of a test's time goes to waiting for other processes.
    maxWorkers: availableParallelism() + 1,
    unstubEnvs: true,
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
})

// A project does not inherit the mode, so it is handed on in the environment.
export default defineConfig(({ mode }) => ({
  test: {
    projects: [
      project(
        'belay',
        [
          '{packages/*/*/test,scripts,examples,test}/**/*.test.ts',
          ...(mode === 'long' ? [] : ['!scripts/test/install.test.ts']),
        ],
        { BELAY_TEST_MODE: mode },
      ),
      project(
        'with the daemon',
        [
          'packages/bridges/host-hooks/test/{auto,busy,git,neighbours,relay,replay,mishaps}.test.ts',
          'test/faults/process.test.ts',
        ],
        { BELAY_TEST_MODE: mode, BELAY_TEST_DAEMON: '1' },
      ),
    ],
  },
}))

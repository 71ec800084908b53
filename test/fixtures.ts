import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { test as base, type TestContext, vi } from 'vitest'
import { Belay } from './belay.ts'
import { killDaemons } from './daemons.ts'
import { Project } from './project.ts'
import { scratchEnvironment } from './scratch.ts'

export { describe, expect, vi } from 'vitest'
export { Belay, finished } from './belay.ts'
export { fromBundle, fromSource, REPOSITORY } from './commands.ts'
export { Project } from './project.ts'

/** These lead past the scratch home, to the real settings and project of whoever runs the tests. */
const HOST_FOLDERS = [
  'CLAUDE_CONFIG_DIR',
  'CLAUDE_PROJECT_DIR',
  'CODEX_HOME',
  'GEMINI_CLI_HOME',
  'COPILOT_HOME',
  'PI_CODING_AGENT_DIR',
  'CLAUDE_CODE_SHELL_PREFIX',
]

/** A test with its own `project` folder, home, state and temporary folder, and `belay` pointed at them. */
export const test = base.extend<{ project: Project; belay: Belay }>({
  project: async ({ onTestFinished }, use) => {
    const root = mkdtempSync(join(tmpdir(), 't'))
    // These hooks run in reverse, so the folder goes after the test's own have ended the processes that write there.
    onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }))
    const environment = scratchEnvironment(root)
    for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value)
    for (const name of HOST_FOLDERS) vi.stubEnv(name, undefined)
    await use(new Project(join(root, 'work', 'app')))
    await killDaemons(environment.BELAY_HOME as string)
    vi.unstubAllEnvs()
  },
  belay: async ({ project }, use) => {
    const belay = new Belay(project)
    await use(belay)
    await belay.dispose()
  },
})

/** Skips the test, saying why, if a system program is missing. In CI that fails the test instead. */
export function needs(skip: TestContext['skip'], ...programs: string[]): void {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const missing = programs.filter((program) => !folders.some((folder) => existsSync(join(folder, program))))
  if (missing.length === 0) return
  const reason = `needs ${missing.join(' and ')}, which is not installed`
  if (process.env.CI) throw new Error(`This test ${reason}.`)
  console.warn(`Skipped: this test ${reason}.`)
  skip(reason)
}

import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { WorkspaceStore } from '@belay/session'
import { createRuntime, type Runtime, type RuntimeOptions } from 'belay-agent'

/** Gives `use` an empty workspace, with the settings and the state of whoever runs it out of reach. */
export async function inScratch<T>(use: (store: WorkspaceStore) => Promise<T>): Promise<T> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'belay-docs-')))
  const store = new WorkspaceStore(join(root, 'state'), join(root, 'workspace'))
  const scratch = { BELAY_HOME: store.home, XDG_CONFIG_HOME: join(root, 'config') }
  const original = { ...process.env }
  mkdirSync(store.workspace)
  Object.assign(process.env, scratch)
  try {
    return await use(store)
  } finally {
    for (const name of Object.keys(scratch)) delete process.env[name]
    Object.assign(process.env, original)
    rmSync(root, { recursive: true, force: true })
  }
}

/** Reads something from the real runtime, as a new user would get it. */
export function fromRuntime<T>(read: (runtime: Runtime) => T, plugins?: RuntimeOptions['plugins']): Promise<T> {
  return inScratch(async ({ workspace }) => {
    const runtime = await createRuntime({ workspace, plugins })
    try {
      return read(runtime)
    } finally {
      await runtime.dispose()
    }
  })
}

import { join } from 'node:path'
import { caller } from '@belay/caller'
import { Hooks } from '@belay/hooks'
import { isWithin } from '@belay/paths'
import type { CommandServer, Facilities } from '@belay/sandbox'
import * as session from '@belay/session'
import type { ScannerPool } from '@belay/snapshots'
import { SystemPrompt } from '@belay/system-prompt'
import { Context } from 'cordis'
import { type LoadOptions, loadConfiguration, type Mount, type Overrides } from './config/index.ts'
import { CONFIG_FILE, findSession, findWorkspace } from './locate.ts'
import { type Mountable, mount } from './mount.ts'

export interface SessionOptions extends Overrides {
  /** By default the nearest folder upward that holds `belay.yml` or `.git`, else the current one. */
  workspace?: string
  /** Any name, or `last` for the latest session. A new one by default. */
  session?: string
  /** Gets what the user should know, such as settings left out for lack of trust. By default it goes to stderr. */
  warn?(text: string): void
}

export interface Sources extends SessionOptions, LoadOptions {
  /** The folder that the other options' relative paths start from. */
  cwd: string
  /** Has snapshots rely on this process's file watchers. */
  scanners?: ScannerPool
  /** Has the sandbox use this process's network. */
  facilities?: Facilities
  /** Serves `belay` commands to what runs in the sandbox. */
  serveCommands?(ctx: Context): CommandServer
}

export interface Composition {
  ctx: Context
  stop(): Promise<void>
}

export const warnOnConsole = (text: string): void => console.warn(`belay: ${text}`)

/** The seams that tools stand on. The guard chain does without them. */
export const TOOL_SEAMS: readonly Mount[] = [
  { key: 'tools', role: 'system', load: async () => (await import('@belay/tools')).ToolRegistry },
  { key: 'subagents', role: 'system', load: async () => (await import('@belay/subagents')).Subagents },
]

/** The folder that Belay runs from, unless a program that bundles Belay has put it beside or above the user's work. */
export function ownCode(workspace: string): string[] {
  return isWithin(import.meta.dirname, workspace) ? [] : [import.meta.dirname]
}

/** Starts a session with an empty guard chain, and what `choose` makes of the configured plugins. */
export async function compose(
  sources: Sources,
  choose: (configured: Mount[]) => Mount[],
  ctx = new Context(),
): Promise<Composition> {
  const { cwd, warn = warnOnConsole } = sources
  const store = session.openStore(session.belayHome(), findWorkspace(cwd, sources.workspace))
  const { mounts, read, files, leftOut, whereSet } = await loadConfiguration(store, cwd, sources)
  const distrust =
    `${join(store.workspace, CONFIG_FILE)} is not trusted, so this is left out: ${leftOut.join(', ')}. ` +
    'Read the file, then run `belay trust`.'
  if (leftOut.length > 0) warn(distrust)

  function setup(scope: Context): void {
    scope.provide('setup', { caller: caller(), files: [...files, ...ownCode(store.workspace)], whereSet, warn })
    if (sources.scanners) scope.provide('scanners', sources.scanners)
    if (sources.facilities) scope.provide('sandboxFacilities', sources.facilities)
    if (sources.serveCommands) scope.provide('sandboxCommands', sources.serveCommands(ctx))
    scope.on('setup/check', (report) => {
      report({ name: 'configuration', status: 'ok', text: read.join(', ') || 'the defaults' })
      if (leftOut.length > 0) report({ name: 'trust', status: 'warning', text: distrust })
    })
  }
  const plugins: Mountable[] = [
    { key: 'session', plugin: session, settings: { store, id: findSession(store, sources.session) } },
    { key: 'system-prompt', plugin: SystemPrompt },
    { key: 'hooks', plugin: Hooks },
  ]
  for (const { key, load, settings } of choose(mounts)) plugins.push({ key, plugin: await load(), settings })

  // Plugins look for these services without injecting them, so they have to be there first.
  const first = await ctx.plugin(setup)
  const stop = await mount(ctx, plugins).catch((error: unknown) => first.dispose().then(() => Promise.reject(error)))
  return { ctx, stop: () => stop().then(first.dispose) }
}

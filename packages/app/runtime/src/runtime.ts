import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { RunOptions, RunResult } from '@belay/agent-loop'
import { type Asker, type CallResult, Hooks, isWithin } from '@belay/hooks'
import * as session from '@belay/session'
import { Subagents } from '@belay/subagents'
import { SystemPrompt } from '@belay/system-prompt'
import { type CallOptions, type CheckResult, ToolRegistry } from '@belay/tools'
import { Context } from 'cordis'
import { loadConfiguration, type Mount, type Overrides } from './config/index.ts'
import { CONFIG_FILE, findSession, findWorkspace } from './locate.ts'
import { mount } from './mount.ts'

export interface RuntimeOptions extends Overrides {
  /** By default the nearest folder upward that holds `belay.yml` or `.git`, else the current one. */
  workspace?: string
  /** Any name, or `last` for the latest session. A new one by default. */
  session?: string
  /** Puts a question to the person. Without it, a call that needs an answer is denied. */
  ask?: Asker
  /** Gets what the user should know, such as settings left out for lack of trust. By default it goes to stderr. */
  warn?(text: string): void
}

/** The tools, the guards and the agent of one session in one workspace. */
export interface Runtime {
  readonly ctx: Context
  /** Takes one call through the whole path. */
  call(name: string, args: unknown, options?: CallOptions): Promise<CallResult>
  /** The verdict that a call would get, with no side effects. */
  check(name: string, args: unknown): Promise<CheckResult>
  /** Has the agent work on a prompt. A later prompt continues the conversation. */
  run(prompt: string, options?: RunOptions): Promise<RunResult>
  /** Cancels what is running, ends background tasks and stops every plugin. */
  dispose(): Promise<void>
}

/** What Belay's own surfaces may set besides. */
export interface BootOptions extends RuntimeOptions {
  /** The folder that the other options' relative paths start from. */
  cwd: string
  /** Reads no configuration file. */
  withoutFiles?: boolean
  /** Leaves out the plugins that a surface has no use for. */
  only?(mount: Mount): boolean
}

/** The folder that Belay runs from, unless a program that bundles Belay has put it beside or above the user's work. */
function ownCode(workspace: string): string[] {
  const folder = dirname(fileURLToPath(import.meta.url))
  return isWithin(folder, workspace) ? [] : [folder]
}

export function createRuntime(options: RuntimeOptions = {}): Promise<Runtime> {
  return boot({ ...options, cwd: process.cwd() })
}

export async function boot(options: BootOptions): Promise<Runtime> {
  const { cwd, ask, only = () => true, warn = (text) => console.warn(`belay: ${text}`) } = options
  const store = new session.WorkspaceStore(session.belayHome(), findWorkspace(cwd, options.workspace))
  const { mounts, read, files, leftOut } = await loadConfiguration(store, cwd, options)
  const distrust =
    `${join(store.workspace, CONFIG_FILE)} is not trusted, so this is left out: ${leftOut.join(', ')}. ` +
    'Read the file, then run `belay trust`.'
  if (leftOut.length > 0) warn(distrust)

  const ctx = new Context()
  ctx.provide('setup', { files: [...files, ...ownCode(store.workspace)], warn })
  ctx.on('setup/check', (report) => {
    report({ name: 'configuration', status: 'ok', text: read.join(', ') || 'the defaults' })
    if (leftOut.length > 0) report({ name: 'trust', status: 'warning', text: distrust })
  })
  const stop = await mount(ctx, [
    { key: 'session', plugin: session, settings: { store, id: findSession(store, options.session) } },
    { key: 'system-prompt', plugin: SystemPrompt },
    { key: 'hooks', plugin: Hooks },
    { key: 'tools', plugin: ToolRegistry },
    { key: 'subagents', plugin: Subagents },
    ...mounts.filter(only),
  ])

  const { tools } = ctx
  const { call, check } = tools
  let disposal: Promise<void> | undefined
  return {
    ctx,
    check,
    call: (name, args, callOptions) => call(name, args, { ask, ...callOptions }),
    async run(prompt, runOptions) {
      if (disposal) throw new Error('This runtime has been disposed. Create another.')
      const agent = ctx.get('agent')
      if (!agent) throw new session.SetupError('The agent is off. Turn the plugins model and agent-loop on.')
      return agent.run(prompt, { ask, ...runOptions })
    },
    dispose: () => (disposal ??= Promise.all([ctx.get('agent')?.stop(), tools.close()]).then(stop)),
  }
}

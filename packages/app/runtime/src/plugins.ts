// What `belay-agent/plugins` exports: each built-in plugin, for a context of the builder's own.
import { caller } from '@belay/caller'
import * as sessions from '@belay/session'
import type { Context } from 'cordis'
import { compose, ownCode, type SessionOptions, TOOL_SEAMS, warnOnConsole } from './compose.ts'
import { findSession, findWorkspace } from './locate.ts'

export * as acp from '@belay/acp'
export * as agentLoop from '@belay/agent-loop'
export * as commands from '@belay/footprints'
export * as guardApproval from '@belay/guard-approval'
export * as guardBudget from '@belay/guard-budget'
export * as guardLoop from '@belay/guard-loop'
export * as guardPatchRepair from '@belay/guard-patch-repair'
export * as guardPathRescue from '@belay/guard-path-rescue'
export * as guardSearchPath from '@belay/guard-search-path'
export * as guardSecrets from '@belay/guard-secrets'
export * as guardStaleWrite from '@belay/guard-stale-write'
export * as guardUndo from '@belay/guard-undo'
export { Hooks as hooks } from '@belay/hooks'
export * as model from '@belay/model'
export * as sandbox from '@belay/sandbox'
export * as shell from '@belay/shell'
export * as snapshots from '@belay/snapshots'
export { Subagents as subagents } from '@belay/subagents'
export { SystemPrompt as systemPrompt } from '@belay/system-prompt'
export * as telemetry from '@belay/telemetry'
export * as toolBash from '@belay/tool-bash'
export * as toolFs from '@belay/tool-fs'
export * as toolMcp from '@belay/tool-mcp'
export * as toolPatch from '@belay/tool-patch'
export * as toolPlugin from '@belay/tool-plugin'
export * as toolSafeDelete from '@belay/tool-safe-delete'
export * as toolSearch from '@belay/tool-search'
export * as toolSubagent from '@belay/tool-subagent'
export * as toolTodo from '@belay/tool-todo'
export { ToolRegistry as tools } from '@belay/tools'
export * as workspace from '@belay/workspace'

/** The services `session` and `setup`, which every other plugin stands on. It reads no `belay.yml`. */
export const session = {
  name: 'session',
  apply(
    ctx: Context,
    { workspace, session: id, warn = warnOnConsole }: Pick<SessionOptions, 'workspace' | 'session' | 'warn'> = {},
  ): void {
    const store = sessions.openStore(sessions.belayHome(), findWorkspace(process.cwd(), workspace))
    ctx.provide('setup', { caller: caller(), files: ownCode(store.workspace), whereSet: () => undefined, warn })
    sessions.apply(ctx, { store, id: findSession(store, id) })
  },
}

/** All that `createRuntime` starts: the defaults, with `belay.yml` and the options laid over them. */
export const belay = {
  name: 'belay',
  async apply(ctx: Context, options: SessionOptions = {}): Promise<void> {
    const { stop } = await compose(
      { ...options, cwd: process.cwd() },
      (configured) => [...TOOL_SEAMS, ...configured],
      ctx,
    )
    const [agent, tools] = [ctx.get('agent'), ctx.get('tools')]
    ctx.effect(() => () => Promise.all([agent?.stop(), tools?.close()]).then(stop))
  },
}

import * as acp from '@belay/acp'
import * as agentLoop from '@belay/agent-loop'
import * as guardApproval from '@belay/guard-approval'
import * as guardBudget from '@belay/guard-budget'
import * as guardLoop from '@belay/guard-loop'
import * as guardPatchRepair from '@belay/guard-patch-repair'
import * as guardPathRescue from '@belay/guard-path-rescue'
import * as guardSearchPath from '@belay/guard-search-path'
import * as guardSecrets from '@belay/guard-secrets'
import * as guardStaleWrite from '@belay/guard-stale-write'
import * as guardUndo from '@belay/guard-undo'
import * as model from '@belay/model'
import * as shell from '@belay/shell'
import * as snapshots from '@belay/snapshots'
import * as toolBash from '@belay/tool-bash'
import * as toolFs from '@belay/tool-fs'
import * as toolMcp from '@belay/tool-mcp'
import * as toolPatch from '@belay/tool-patch'
import * as toolPlugin from '@belay/tool-plugin'
import * as toolSafeDelete from '@belay/tool-safe-delete'
import * as toolSearch from '@belay/tool-search'
import * as toolSubagent from '@belay/tool-subagent'
import * as toolTodo from '@belay/tool-todo'
import * as workspace from '@belay/workspace'
import type { Builtin } from './plugin.ts'

/** Every plugin that ships with Belay, by its key in `belay.yml`. The order here decides nothing. */
export const BUILTINS: Readonly<Record<string, Builtin>> = {
  workspace: { plugin: workspace, role: 'system' },
  shell: { plugin: shell, role: 'system' },
  'tool-patch': { plugin: toolPatch, role: 'tool' },
  'tool-fs': { plugin: toolFs, role: 'tool' },
  'tool-bash': { plugin: toolBash, role: 'tool' },
  'tool-subagent': { plugin: toolSubagent, role: 'tool', repeatable: true },
  acp: { plugin: acp, role: 'tool' },
  'tool-search': { plugin: toolSearch, role: 'tool' },
  'tool-todo': { plugin: toolTodo, role: 'tool' },
  'guard-stale-write': { plugin: guardStaleWrite, role: 'guard' },
  'guard-patch-repair': { plugin: guardPatchRepair, role: 'guard' },
  'guard-search-path': { plugin: guardSearchPath, role: 'guard' },
  'tool-mcp': { plugin: toolMcp, role: 'tool', optIn: true },
  'tool-plugin': { plugin: toolPlugin, role: 'tool', optIn: true },
  'guard-approval': { plugin: guardApproval, role: 'guard' },
  'guard-undo': { plugin: guardUndo, role: 'guard' },
  snapshots: { plugin: snapshots, role: 'system', serves: 'guard-undo' },
  'guard-path-rescue': { plugin: guardPathRescue, role: 'guard' },
  'guard-loop': { plugin: guardLoop, role: 'guard' },
  'tool-safe-delete': { plugin: toolSafeDelete, role: 'tool', optIn: true },
  'guard-budget': { plugin: guardBudget, role: 'guard' },
  'guard-secrets': { plugin: guardSecrets, role: 'guard' },
  model: { plugin: model, role: 'agent' },
  'agent-loop': { plugin: agentLoop, role: 'agent', serves: 'model' },
}

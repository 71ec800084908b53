import type { Builtin } from './plugin.ts'

/** Every plugin that ships with Belay, by its key in `belay.yml`. The order here decides nothing. */
export const BUILTINS: Readonly<Record<string, Builtin>> = {
  workspace: { load: () => import('@belay/workspace'), role: 'system' },
  shell: { load: () => import('@belay/shell'), role: 'system' },
  'tool-patch': { load: () => import('@belay/tool-patch'), role: 'tool' },
  'tool-fs': { load: () => import('@belay/tool-fs'), role: 'tool' },
  'tool-bash': { load: () => import('@belay/tool-bash'), role: 'tool' },
  'tool-subagent': { load: () => import('@belay/tool-subagent'), role: 'tool', repeatable: true },
  acp: { load: () => import('@belay/acp'), role: 'tool' },
  'tool-search': { load: () => import('@belay/tool-search'), role: 'tool' },
  'tool-todo': { load: () => import('@belay/tool-todo'), role: 'tool' },
  'guard-stale-write': { load: () => import('@belay/guard-stale-write'), role: 'guard' },
  'guard-patch-repair': { load: () => import('@belay/guard-patch-repair'), role: 'guard' },
  'guard-search-path': { load: () => import('@belay/guard-search-path'), role: 'guard' },
  'tool-mcp': { load: () => import('@belay/tool-mcp'), role: 'tool', optIn: true },
  'tool-plugin': { load: () => import('@belay/tool-plugin'), role: 'tool', optIn: true },
  'guard-approval': { load: () => import('@belay/guard-approval'), role: 'guard' },
  'guard-undo': { load: () => import('@belay/guard-undo'), role: 'guard' },
  snapshots: { load: () => import('@belay/snapshots'), role: 'system', serves: 'guard-undo' },
  'guard-path-rescue': { load: () => import('@belay/guard-path-rescue'), role: 'guard' },
  'guard-loop': { load: () => import('@belay/guard-loop'), role: 'guard' },
  'tool-safe-delete': { load: () => import('@belay/tool-safe-delete'), role: 'tool', optIn: true },
  'guard-budget': { load: () => import('@belay/guard-budget'), role: 'guard' },
  'guard-secrets': { load: () => import('@belay/guard-secrets'), role: 'guard' },
  model: { load: () => import('@belay/model'), role: 'agent' },
  'agent-loop': { load: () => import('@belay/agent-loop'), role: 'agent', serves: 'model' },
}

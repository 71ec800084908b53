import * as agentLoop from '@belay/agent-loop'
import * as model from '@belay/model'
import * as shell from '@belay/shell'
import * as toolBash from '@belay/tool-bash'
import * as toolSubagent from '@belay/tool-subagent'
import * as workspace from '@belay/workspace'
import type { Builtin } from './plugin.ts'

/** Every plugin that ships with Belay, by its key in `belay.yml`. The order here decides nothing. */
export const BUILTINS: Readonly<Record<string, Builtin>> = {
  workspace: { plugin: workspace, role: 'system' },
  shell: { plugin: shell, role: 'system' },
  'tool-bash': { plugin: toolBash, role: 'tool' },
  'tool-subagent': { plugin: toolSubagent, role: 'tool', repeatable: true },
  model: { plugin: model, role: 'agent' },
  'agent-loop': { plugin: agentLoop, role: 'agent', serves: 'model' },
}

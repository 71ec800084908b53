// What `belay-agent` exports. Whatever is here stays supported, so add little.
export type { AgentEvent, RunOptions, RunResult } from '@belay/agent-loop'
export { type ApprovalRequest, type Decision, decideApproval, type Memory, type Policy } from '@belay/guard-approval'
export type {
  Answer,
  Asker,
  Call,
  CallResult,
  Effect,
  Footprint,
  Guard,
  Outcome,
  Question,
  Verdict,
} from '@belay/hooks'
export { ask, defineGuard, deny } from '@belay/hooks'
export { type CheckResult, defineTool, type Tool, type ToolContext, type ToolOutput } from '@belay/tools'
export { Context } from 'cordis'
export type * from './public-types.ts'
export { createRuntime, type Runtime, type RuntimeOptions } from './runtime.ts'
export { servePlugin } from './serve-plugin.ts'

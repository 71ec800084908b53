import type { Asker, CallResult } from '@belay/hooks'
import type { Retry, Usage } from '@belay/model'

export interface RunOptions {
  /** Stops the turn and its calls. The result still comes, once they have stopped. */
  signal?: AbortSignal
  /** Reaches the person. Without it, a call that needs an answer is denied. */
  ask?: Asker
  /** How many replies the model may give. */
  maxSteps?: number
  onEvent?(event: AgentEvent): void
}

/** How an agent's work on one prompt ended. */
export interface LoopResult {
  status: 'done' | 'max-steps' | 'cancelled' | 'failed'
  /** The last that the model said. */
  text: string
  steps: number
  /** Why the work is not done. */
  error?: string
}

/** What a turn came to, with what its subagents did. */
export interface RunResult extends LoopResult {
  session: string
  calls: number
  usage: Usage
  /** For each guard that acted: how many calls it refused, and how many it repaired or remarked on. */
  guards: Record<string, { denied: number; notes: number }>
  /** A call needed an answer from a person, and none came. */
  unanswered: boolean
  /** What plugins want the user to know, such as the files changed and how to undo that. */
  notices: string[]
}

/** What happens in a turn. An event with `agent` comes from that subagent. */
export type AgentEvent = { agent?: string } & (
  | { type: 'start'; session: string; model: string }
  /** The model is being asked. */
  | { type: 'step'; step: number }
  /** A piece of the reply that is arriving. */
  | { type: 'text'; text: string }
  /** The request failed, and the pieces since `step` are void. */
  | ({ type: 'retry' } & Retry)
  | { type: 'reply'; text: string; usage: Usage }
  | { type: 'call'; id: string; name: string; args: unknown }
  | ({ type: 'result'; id: string; name: string; args: unknown } & CallResult)
  /** The history was summarised. `before` and `after` are estimates, in tokens. */
  | { type: 'compaction'; before: number; after: number; usage: Usage }
  | ({ type: 'done' } & RunResult)
)

export type Emit = (event: AgentEvent) => void

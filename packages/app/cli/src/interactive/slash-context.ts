import type { AgentEvent } from '@belay/agent-loop'
import type { Invocation, Main } from '../command.ts'
import type { Display } from '../display/index.ts'
import type { ReviewPage } from '../review-page.ts'
import type { ChatSession } from './chat-session.ts'
import type { Dialogs } from './dialogs.ts'
import type { Screen } from './screen.ts'

/** What a slash command can reach of the chat. */
export interface SlashContext {
  readonly cli: Invocation
  readonly main: Main
  readonly session: ChatSession
  readonly screen: Screen
  readonly dialogs: Dialogs
  readonly display: Display
  /** The review page, once it has been started. It ends with the chat. */
  review: ReviewPage | undefined
  show(event: AgentEvent): void
  reopen(options: { session?: string; model?: string }): Promise<void>
  leave(status: number): void
}

import type { Context } from 'cordis'
import { Session, type Tell } from './session.ts'
import type { Diagnosis, Setup } from './setup.ts'
import type { WorkspaceStore } from './store.ts'

export { type LogEntries, type LogEntry, type LogRecord, mapStrings } from './log.ts'
export { openStore, storedWorkspaces } from './moved.ts'
export type { Session, Tell } from './session.ts'
export type { Diagnosis, Setup } from './setup.ts'
export { belayHome, daemonFolder, WorkspaceStore } from './store.ts'

declare module 'cordis' {
  interface Context {
    /** The session's append-only log, and the state that guards keep. */
    session: Session
    /** How this runtime was put together. */
    setup: Setup
  }
  interface Events {
    /** Calls are about to follow: the moment to start slow preparations. `tell` reaches the model. */
    'session/start'(tell: Tell): void | Promise<void>
    /** The user has given a prompt, which starts a turn. `tell` reaches the model. */
    'session/prompt'(text: string, tell: Tell): void | Promise<void>
    /** The agent has ended its turn. `tell` reaches the user. */
    'session/stop'(tell: Tell): void | Promise<void>
    /** `belay doctor` wants to know whether all that a plugin relies on is in order. */
    'setup/check'(report: (finding: Diagnosis) => void): void | Promise<void>
  }
}

export const name = 'session'

export interface Options {
  store: WorkspaceStore
  id: string
}

export function apply(ctx: Context, { store, id }: Options): void {
  const session = new Session(ctx, store, id)
  ctx.effect(() => () => session.close())
  ctx.provide('session', session)
}

import type {} from '@belay/session'
import type { Uncovered } from '@belay/snapshots'
import type { Context } from 'cordis'
import type { CommandServer } from './launch.ts'
import { Sandbox, type SandboxPolicy } from './sandbox.ts'

export { newWorktrees } from './git.ts'
export type { CommandServer, Confined, Launch } from './launch.ts'
export { openingFor } from './plan.ts'
export type { Sandbox } from './sandbox.ts'

declare module 'cordis' {
  interface Context {
    /** The operating system's sandbox. The shell applies it to each command, after every plugin has had its say. */
    sandbox: Sandbox
    /** What approval has decided for all commands. Without it, nothing is confined. */
    sandboxPolicy: SandboxPolicy
    /** Lets a sandboxed command run `belay status`, `log`, `diff`, `undo` and `redo`. The `belay` command provides it. */
    sandboxCommands: CommandServer
  }
}

export const name = 'sandbox'
export const inject = ['session']

export function apply(ctx: Context): void {
  const { store } = ctx.session
  const gaps = (root: string): Promise<Uncovered[]> | undefined =>
    (root === store.workspace ? ctx.get('snapshots') : ctx.get('neighbours')?.at(root))?.gaps()
  ctx.provide(
    'sandbox',
    new Sandbox({
      store,
      gaps,
      loan: (callId) => ctx.get('snapshots')?.loan(callId),
      policy: () => ctx.get('sandboxPolicy'),
      commands: () => ctx.get('sandboxCommands'),
      warn: (text) => ctx.get('setup')?.warn(text),
    }),
  )
}

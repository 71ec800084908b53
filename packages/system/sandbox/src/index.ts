import type {} from '@belay/session'
import type { Context } from 'cordis'
import { Facilities } from './facilities.ts'
import type { CommandServer } from './launch.ts'
import { Sandbox, type SandboxPolicy } from './sandbox.ts'

export { checkoutsIn } from './checkouts.ts'
export { newWorktrees } from './git.ts'
export type { CommandServer, Confined, Launch } from './launch.ts'
export { openingFor } from './plan.ts'
export { needsWholeNetwork } from './reach.ts'
export type { SandboxPolicy } from './sandbox.ts'
export { CONFINED_VARIABLE, createdWarning, type Sandbox } from './sandbox.ts'
export { Facilities }

declare module 'cordis' {
  interface Context {
    /** The operating system's sandbox. The shell applies it to each command, after every plugin has had its say. @internal */
    sandbox: Sandbox
    /** What approval has decided for all commands. Without it, nothing is confined. */
    sandboxPolicy: SandboxPolicy
    /** Lets a sandboxed command run `belay status`, `log`, `diff`, `undo` and `redo`. The `belay` command provides it. @internal */
    sandboxCommands: CommandServer
    /** A daemon provides them to all its sessions. @internal */
    sandboxFacilities: Facilities
  }
}

export const name = 'sandbox'
export const inject = ['session']

export function apply(ctx: Context): void {
  const { session } = ctx
  const shared = ctx.get('sandboxFacilities')
  const facilities = shared ?? new Facilities(session.store)
  const sandbox = new Sandbox({
    session,
    facilities,
    gaps: (root) => (root === session.store.workspace ? ctx.get('snapshots') : ctx.get('neighbours')?.at(root))?.gaps(),
    loan: (callId) => ctx.get('snapshots')?.loan(callId),
    steps: {
      last: () => ctx.get('snapshots')?.lastStep() ?? 0,
      hasChanged: (number, time) =>
        ctx
          .get('snapshots')
          ?.stepsSince(number)
          .some(({ kind, began }) => kind === 'call' && began > time) ?? false,
    },
    policy: () => ctx.get('sandboxPolicy'),
    commands: () => ctx.get('sandboxCommands'),
    warn: (text) => ctx.get('setup')?.warn(text),
  })
  if (!shared) ctx.effect(() => () => facilities.close())
  ctx.provide('sandbox', sandbox)
}

import { existsSync } from 'node:fs'
import type { Assurance, ExecutorFacts } from '@belay/hooks'
import type {} from '@belay/sandbox'
import type { Context } from 'cordis'
import type { Host, Payload } from '../host.ts'
import { consentFor } from './consent.ts'

/** A host runs its own calls under its own permissions, and reports their end in another event. */
export const HOST_EXECUTOR: ExecutorFacts = { asks: 'now', containment: 'executor', detached: true }
/** With `--auto`, its commands pass through the wrapper. */
export const CONTAINED_EXECUTOR: ExecutorFacts = { ...HOST_EXECUTOR, containment: 'sandbox' }

/** Absent without `--auto`. Unless it is `given`, Belay only watches. */
export type Containment = (Assurance & { wrapper: string }) | undefined

export async function containmentOf(ctx: Context, { name, contains }: Host, payload?: Payload): Promise<Containment> {
  const { workspace } = ctx.session.store
  const { wrapper } = (contains && consentFor(name, workspace)) ?? {}
  if (!wrapper) return undefined
  const undo = ctx.hooks.undoable(CONTAINED_EXECUTOR)
  const obstacle = existsSync(wrapper)
    ? (contains?.obstacle?.(workspace, wrapper, payload) ?? (undo.given ? undefined : undo.text))
    : `${wrapper} is gone. Run \`belay install ${name} --auto\` again`
  const sandbox = obstacle === undefined ? await ctx.get('sandbox')?.contains(CONTAINED_EXECUTOR) : undefined
  if (sandbox?.given) return { ...sandbox, wrapper }
  return {
    given: false,
    wrapper,
    text: `Belay only watches, because ${obstacle ?? sandbox?.text ?? 'the sandbox is off'}`,
  }
}

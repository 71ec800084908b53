// When Belay answers a host's permission prompt.
import { isDeepStrictEqual } from 'node:util'
import { type CallState, type Effect, executorOf, isChange, placesOf, targetOf } from '@belay/hooks'
import { isWithin } from '@belay/paths'
import type { Context } from 'cordis'
import type { HostCall } from '../host.ts'

/** A prompt has no call id, so every waiting call that it could be about has to qualify. */
export async function mayRunUnasked(ctx: Context, { name, args }: HostCall): Promise<boolean> {
  const isSame = ({ call }: CallState): boolean =>
    call.name === name && ('command' in args ? call.args.command === args.command : isDeepStrictEqual(call.args, args))
  const candidates = ctx.hooks.stored().flatMap(({ state }) => (isSame(state) ? state : []))
  const verdicts = await Promise.all(candidates.map((state) => qualifies(ctx, state)))
  return verdicts.length > 0 && verdicts.every(Boolean)
}

async function qualifies(ctx: Context, { call, verdict }: CallState): Promise<boolean> {
  if (verdict.decision !== 'allow') return false
  if (executorOf(call).containment === 'sandbox') return typeof call.confinement === 'object'
  const isCovered = async (effect: Effect): Promise<boolean> =>
    isChange(effect) &&
    placesOf(effect).every((path) => isWithin(ctx.session.store.workspace, path)) &&
    (await ctx.get('snapshots')?.coverage(targetOf(effect)))?.covered === true
  return call.footprint.length > 0 && (await Promise.all(call.footprint.map(isCovered))).every(Boolean)
}

// Calls that the builder executes.
import { randomUUID } from 'node:crypto'
import { caller } from '@belay/caller'
import { shellFootprint } from '@belay/footprints'
import {
  ANSWERS,
  type Arguments,
  type Asker,
  type Awaitable,
  type Effect,
  type Footprint,
  isEffect,
  type OpenCall,
  type Waiting,
} from '@belay/hooks'
import { quote } from '@belay/shell-syntax'
import { type CallOptions, isObject } from '@belay/tools'
import type { Context } from 'cordis'

export interface OpenRequest extends CallOptions {
  name: string
  args?: Arguments
  /**
   * All that the call will do. Without it, its effects are unknown. Only as a function can it follow a repair, so only then are
   * the arguments repaired: run the call with `call.args`.
   */
  footprint?: Footprint | ((args: Arguments) => Awaitable<Footprint>)
}

export interface OpenMethods {
  /** Takes a call through the guards. Run it only if the verdict is `allow`, and then `finish` it. */
  open(request: OpenRequest): Promise<OpenCall>
  /** The calls of this session that wait for `answer`, oldest first, whichever process has opened them. */
  waiting(): OpenCall[]
}

export function openMethods(ctx: Context, defaultAsk: Asker | undefined, assertLive: () => void): OpenMethods {
  const { hooks, session } = ctx

  /** The call stays on disk until something is done with it, so that any process can settle it, but only one. */
  function stored({ state, memo }: Waiting): OpenCall {
    const { id } = state.call
    function claim(): OpenCall {
      assertLive()
      const claimed = hooks.resume(id, isQuestion)
      if (!claimed) throw new Error(`The call ${id} has been answered already.`)
      return claimed
    }
    return {
      ...state,
      memo,
      async answer(answer) {
        if (!ANSWERS.includes(answer)) throw new TypeError(`An answer is one of ${ANSWERS.join(', ')}.`)
        return claim().answer(answer)
      },
      refuse: async (denial) => claim().refuse(denial),
      store: (...where) => claim().store(...where),
      finish: () =>
        Promise.reject(new Error(`The call ${id} waits for its answer. Finish the call that answer() returns.`)),
    }
  }

  return {
    async open({
      name,
      args = {},
      footprint,
      id = randomUUID(),
      signal = new AbortController().signal,
      agent,
      ask = defaultAsk,
    }) {
      assertLive()
      if (typeof name !== 'string' || !name || !isObject(args))
        throw new TypeError('A call needs a name, and an object as its args.')
      if (hooks.stored(id).length > 0) throw new Error(`The call ${id} waits for its answer. Give this one another id.`)
      const declared = footprint ?? [{ kind: 'unknown', reason: `${name} does not declare what it does` }]
      const fixed = typeof declared === 'function' ? [] : complete(ctx, declared).map(withoutArgument)
      const effects = async (current: Arguments): Promise<Footprint> =>
        typeof declared === 'function' ? complete(ctx, await declared(current)) : fixed
      const open = await hooks.open(
        { id, name, args, cwd: session.store.workspace, signal, agent },
        {
          facts: { asks: ask ? 'now' : 'later', containment: 'none' },
          ask,
          describe: async (current) => ({ args: current as Arguments, footprint: await effects(current as Arguments) }),
        },
      )
      if (open.verdict.decision !== 'ask') return open
      open.store()
      const { call, verdict, notes, repaired } = open
      return stored({ state: { call, verdict, notes, repaired }, memo: {} })
    },
    waiting: () => hooks.stored().filter(isQuestion).map(stored),
  }
}

/** Checks a builder's footprint. An `exec` that no effect follows gets those that Belay's rules predict. */
function complete(ctx: Context, footprint: Footprint): Footprint {
  const wrong = Array.isArray(footprint) ? footprint.filter((effect) => !isEffect(effect)) : [footprint]
  if (wrong.length > 0)
    throw new TypeError(
      `A footprint is a list of effects, such as [{ kind: 'write', path: 'a.txt' }]. ${JSON.stringify(wrong[0])} does not fit.`,
    )
  const { workspace } = ctx.session.store
  const context = { cwd: workspace, workspace, home: caller().home, rules: ctx.get('commandRules') }
  return footprint.flatMap((effect, at) =>
    effect.kind === 'exec' && !effect.risk && (footprint[at + 1]?.kind ?? 'exec') === 'exec'
      ? shellFootprint(effect.argv.map(quote).join(' '), context)
      : effect,
  )
}

function withoutArgument(effect: Effect): Effect {
  return 'path' in effect ? { ...effect, arg: undefined, patch: undefined } : effect
}

function isQuestion({ state: { call, verdict } }: Waiting): boolean {
  return verdict.decision === 'ask' && call.executor?.asks === 'later'
}

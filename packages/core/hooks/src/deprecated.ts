// The first release described an executor with `host` and a `Gate`. Plugins and stored calls may still do so.
import type { Call, CallState } from './call.ts'
import { BELAY_EXECUTOR, type Executor, type ExecutorFacts } from './executor.ts'

/** @deprecated Use `Executor`. */
export type Gate = Pick<Executor, 'describe' | 'wait'> & { hold?: Executor['lock'] }

/** @deprecated Use `OpenCall`. */
export type Passage = CallState

/** The facts of a call's executor. They are derived from `host` if the call has none. */
export function executorOf({ executor, host }: Pick<Call, 'executor' | 'host'>): ExecutorFacts {
  if (executor || !host) return executor ?? BELAY_EXECUTOR
  const asks = host.asks ? 'executor' : 'now'
  if (!host.worker) return { asks, containment: 'executor', detached: true }
  return { asks, containment: 'none', nesting: 'enclosed', remote: host.worker === 'remote' }
}

export function hostOf({ asks, containment, nesting, remote }: ExecutorFacts): Call['host'] {
  if (containment === 'sandbox') return undefined
  return { asks: asks === 'executor', ...(nesting === 'enclosed' && { worker: remote ? 'remote' : 'local' }) }
}

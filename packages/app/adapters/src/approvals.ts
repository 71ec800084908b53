// A framework asks whether a call needs approval, and executes it later if the person agrees, perhaps in another process.
import { createHash } from 'node:crypto'
import type { Asker, CallResult, Effect } from '@belay/hooks'
import type { Runtime } from '@belay/runtime'

interface FrameworkCall {
  id: string | undefined
  name: string
  args: unknown
}

const MAX_WAITING = 200

const digest = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32)

/** The person's yes covers only the effects that made the call wait. Those are kept in the session. */
export class Approvals {
  private readonly waiting

  constructor(private readonly runtime: Runtime) {
    this.waiting = runtime.ctx.session.state<{ key: string; effects: string[] }[]>('framework-approvals', 1, () => [])
  }

  async isNeeded(call: FrameworkCall): Promise<boolean> {
    const verdict = await this.runtime.check(call.name, call.args)
    if (verdict.decision !== 'ask') {
      this.take(call)
      return false
    }
    const entry = { key: digest(call), effects: verdict.effects.map(digest) }
    // A framework may ask again after the person has answered.
    this.waiting.update((all) => (all.some(({ key }) => key === entry.key) ? all : [...all, entry].slice(-MAX_WAITING)))
    return true
  }

  execute(call: FrameworkCall, signal: AbortSignal | undefined): Promise<CallResult> {
    const approved = this.take(call)
    const isApproved = (effect: Effect): boolean => approved?.includes(digest(effect)) ?? false
    const ask: Asker = async ({ asks }) => (asks.every(({ effects }) => effects.every(isApproved)) ? 'once' : undefined)
    return this.runtime.call(call.name, call.args, { id: call.id, signal, ...(approved && { ask }) })
  }

  private take(call: FrameworkCall): string[] | undefined {
    const wanted = digest(call)
    const entry = this.waiting.get().find(({ key }) => key === wanted)
    if (entry) this.waiting.update((all) => all.filter(({ key }) => key !== wanted))
    return entry?.effects
  }
}

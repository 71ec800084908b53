// The findings that the agent's next call may mend, such as an export that nothing imports yet, wait for the turn's end.
import { errorMessage } from '@belay/errors'
import type { Budget } from './budget.ts'
import { feedback } from './feedback.ts'
import type { Meter } from './meter.ts'

/** What the user is told when a turn ends. Each finding is told once. */
export async function judgeTurn(budget: Budget, meter: Meter): Promise<string | undefined> {
  try {
    if (!meter.hasUpdates()) return undefined
    return await meter.update(async (state) => {
      const reported = new Set(state.reported)
      const all = await budget.judge(meter, state.tally, state.tally.keys(), { when: 'turn' })
      const found = all.filter(({ fingerprint }) => !reported.has(fingerprint))
      const fingerprints = found.map(({ fingerprint }) => fingerprint)
      state.judged = state.cursor
      state.reported = [...reported, ...fingerprints]
      state.untold = [...(state.untold ?? []), ...fingerprints]
      state.pending = [...new Set([...state.pending, ...found.map(({ path }) => path)])]
      return found.length > 0 ? feedback('Budget: this turn has left code that nothing uses.', found) : undefined
    })
  } catch (error) {
    // Throwing would also lose what other plugins have to say about the turn.
    return `The budget could not judge this turn: ${errorMessage(error)}`
  }
}

/** What the model is told at the next prompt: those findings of the last turn that still hold. */
export async function recallTurn(budget: Budget, meter: Meter): Promise<string | undefined> {
  return meter.update(async (state) => {
    const [untold, paths] = [new Set(state.untold), state.pending]
    Object.assign(state, { untold: [], pending: [] })
    // A failure must not stop the prompt. It shows, with its cause, when the turn ends.
    const all = await budget.judge(meter, state.tally, paths, { when: 'turn' }).catch(() => [])
    const found = all.filter(({ fingerprint }) => untold.has(fingerprint))
    return found.length > 0 ? feedback('Budget: your last turn has left code that nothing uses.', found) : undefined
  })
}

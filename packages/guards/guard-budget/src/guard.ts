import { join, relative, sep } from 'node:path'
import { type Call, type Denial, deny, isChange, type Review, targetOf } from '@belay/hooks'
import { isWithin } from '@belay/paths'
import { isOwn, type Step } from '@belay/snapshots'
import { decodeIfText } from '@belay/workspace'
import type { Budget } from './budget.ts'
import { readFile } from './corpus.ts'
import { areCommitted } from './counted.ts'
import { feedback, headline, overrunAdvice } from './feedback.ts'
import type { Finding } from './finding.ts'
import { generatedBy } from './generated.ts'
import { type Amounts, type Measure, shrinks } from './limits.ts'
import type { Meter } from './meter.ts'
import { addChange, usage } from './tally.ts'
import { judgeTurn, recallTurn } from './turn.ts'

const CERTAIN = 'Mend what is marked certain, or ask the user to accept it.'

export class BudgetGuard {
  private readonly meter: Meter

  constructor(
    private readonly budget: Budget,
    private readonly workspace: string,
    private readonly session: string,
  ) {
    this.meter = budget.meter(session)
  }

  /** Strict mode: refuses a write whose content is known, before it is made. */
  async check({ footprint }: Call): Promise<Denial | undefined> {
    const texts = new Map<string, string | undefined>()
    for (const effect of footprint.filter(isChange)) {
      const target = targetOf(effect)
      if (!isWithin(this.workspace, target)) continue
      const text = effect.kind === 'write' ? await effect.content?.() : undefined
      // Another part of the call may offset this write. If any content is unknown, leave the call to `review`.
      if (effect.kind === 'write' && text === undefined) return undefined
      texts.set(relative(this.workspace, target).replaceAll(sep, '/'), text)
    }
    if (![...texts.values()].some((text) => text !== undefined)) return undefined

    const state = await this.meter.read()
    const paths = await this.meter.counted(state, [...texts.keys()])
    const tally = new Map(state.tally)
    for (const path of paths) {
      const bytes = readFile(join(this.workspace, path))
      const old = bytes && { text: decodeIfText(bytes) }
      await addChange(tally, path, old, texts.get(path) === undefined ? undefined : { text: texts.get(path) })
    }
    const [before, after] = [usage(state.tally), usage(tally)]
    if (paths.size === 0 || shrinks(before, after)) return undefined

    const earlier = await this.budget.judge(this.meter, state.tally, paths, { when: 'call' })
    const existing = new Set(earlier.map(({ fingerprint }) => fingerprint))
    const found = await this.budget.judge(this.meter, tally, paths, { texts, when: 'call' })
    const blockers = found.filter((one) => this.blocks(one, before, after, existing.has(one.fingerprint)))
    if (blockers.length === 0) return undefined
    const advice = overrunAdvice(blockers)
    const head = `Nothing was written. With this call: ${this.headline(after)}`
    return deny(advice ? 'over-budget' : 'certain-finding', feedback(head, blockers, advice ?? CERTAIN))
  }

  /** Counts the step that a call has made, and reports the findings that it has caused. */
  review(call: Call, step: Step): Promise<Review | undefined> {
    const { mode } = this.budget
    return this.meter.updateTo(step.number, generatedBy(this.workspace, call, step), async (state, earlier) => {
      const paths = step.changes.flatMap((change) => (isOwn(change) && state.tally.has(change.path) ? change.path : []))
      if (paths.length === 0) return undefined
      const [before, after] = [usage(earlier ?? state.tally), usage(state.tally)]
      const limits = this.budget.limitsIn(this.session)
      // An overrun is reported again once the count has been reset, or its limit has changed.
      const keyOf = ({ tag, fingerprint, subject }: Finding): string =>
        tag === 'budget' ? `${fingerprint}@${state.mark}/${limits[subject as Measure]}` : fingerprint
      const reported = new Set(state.reported)
      const isOld = (one: Finding): boolean => reported.has(keyOf(one))
      const blocks = (one: Finding): boolean =>
        mode === 'strict' && !shrinks(before, after) && this.blocks(one, before, after, isOld(one))
      const isCaused = ({ tag, subject }: Finding): boolean =>
        tag !== 'budget' || (mode !== 'advise' && (!earlier || after[subject as Measure] > before[subject as Measure]))
      const all = await this.budget.judge(this.meter, state.tally, paths, { when: 'call' })
      const found = all.filter((one) => isCaused(one) && (blocks(one) || !isOld(one)))
      if (found.length === 0) return undefined

      // Those that do not fit in the note count as reported too, so that no later call brings them up.
      state.reported = [...new Set([...reported, ...found.map(keyOf)])]
      const blocking = found.some(blocks)
      const advice = overrunAdvice(found) ?? (blocking ? CERTAIN : undefined)
      return { note: feedback(this.headline(after), found, advice), blocking }
    })
  }

  /** Returns what the user should know about the turn. */
  endTurn(): Promise<string | undefined> {
    return judgeTurn(this.budget, this.meter)
  }

  /** Resets the count if every counted file has been committed. Otherwise returns what the model should know. */
  async startTurn(): Promise<string | undefined> {
    const { tally, untold } = await this.meter.read()
    if (tally.size > 0 && (await areCommitted(this.workspace, [...tally.keys()]))) {
      await this.budget.mark(this.session)
      return undefined
    }
    return untold?.length ? recallTurn(this.budget, this.meter) : undefined
  }

  /** An overrun blocks every call that increases it. Another certain finding blocks only the call that adds it. */
  private blocks({ tag, grade, subject }: Finding, before: Amounts, after: Amounts, isOld: boolean): boolean {
    const measure = subject as Measure
    return tag === 'budget' ? after[measure] > before[measure] : grade === 'certain' && !isOld
  }

  private headline(used: Amounts): string {
    return headline(this.budget.mode, used, this.budget.limitsIn(this.session))
  }
}

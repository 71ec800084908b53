import { join, relative, sep } from 'node:path'
import { type Call, type Denial, deny, isChange, type Review, targetOf } from '@belay/hooks'
import { isWithin } from '@belay/paths'
import { decodeIfText } from '@belay/workspace'
import type { Budget } from './budget.ts'
import { readFile } from './corpus.ts'
import { areCommitted } from './counted.ts'
import { feedback, headline, MAX_SHOWN, OVER_BUDGET } from './feedback.ts'
import type { Finding } from './finding.ts'
import { type Amounts, overruns, shrinks } from './limits.ts'
import type { Meter } from './meter.ts'
import { addChange, usage } from './tally.ts'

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

    const earlier = await this.budget.findings(this.meter, state.tally, paths)
    const existing = new Set(earlier.map(({ fingerprint }) => fingerprint))
    const found = await this.budget.findings(this.meter, tally, paths, texts)
    const blockers = found.filter((one) => this.blocks(one, before, after, existing.has(one.fingerprint)))
    if (blockers.length === 0) return undefined
    const over = blockers.some(({ tag }) => tag === 'budget')
    const head = `Nothing was written. With this call: ${this.headline(after)}`
    return deny(over ? 'over-budget' : 'certain-finding', feedback(head, blockers, over ? OVER_BUDGET : CERTAIN))
  }

  /** Reports the findings that the model has not seen yet. */
  async review(): Promise<Review | undefined> {
    if (!this.meter.hasUpdates()) return undefined
    const { mode, limits } = this.budget
    return this.meter.update(async (state, earlier) => {
      const [before, after] = [usage(earlier), usage(state.tally)]
      const all = state.pending.length > 0 ? await this.budget.findings(this.meter, state.tally, state.pending) : []
      // Key an overrun by the mark, so that it is reported again after the count is reset.
      const keyOf = ({ tag, fingerprint }: Finding): string =>
        tag === 'budget' ? `${fingerprint}@${state.mark}` : fingerprint
      const isOld = (one: Finding): boolean => state.reported.includes(keyOf(one))
      const blocks = (one: Finding): boolean =>
        mode === 'strict' && !shrinks(before, after) && this.blocks(one, before, after, isOld(one))
      const unreported = all.filter(
        (one) => (blocks(one) || !isOld(one)) && (one.tag !== 'budget' || mode !== 'advise'),
      )
      const blocking = unreported.some(blocks)

      state.reported = [...new Set([...state.reported, ...unreported.slice(0, MAX_SHOWN).map(keyOf)])]
      state.pending = [...new Set(unreported.slice(MAX_SHOWN).map(({ path }) => path))]
      if (unreported.length === 0) return undefined
      const over = mode !== 'advise' && overruns(after, limits).length > 0
      const advice = over ? OVER_BUDGET : blocking ? CERTAIN : undefined
      return { note: feedback(this.headline(after), unreported, advice), blocking }
    })
  }

  /** Resets the count if every counted file has been committed. */
  async markIfCommitted(): Promise<void> {
    const { tally } = await this.meter.read()
    if (tally.size > 0 && (await areCommitted(this.workspace, [...tally.keys()]))) await this.budget.mark(this.session)
  }

  /** An overrun blocks every call that increases it. Another certain finding blocks only the call that adds it. */
  private blocks({ tag, grade, subject }: Finding, before: Amounts, after: Amounts, isOld: boolean): boolean {
    const measure = subject as keyof Amounts
    return tag === 'budget' ? after[measure] > before[measure] : grade === 'certain' && !isOld
  }

  private headline(used: Amounts): string {
    return headline(this.budget.mode, used, this.budget.limits)
  }
}

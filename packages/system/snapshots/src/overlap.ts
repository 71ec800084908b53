import { ancestors, isUnder } from './disk.ts'
import { type Change, differs, isOwn, sameEntry } from './entry.ts'
import { databaseOf } from './sqlite.ts'
import type { OpenStep, Step } from './steps.ts'

function predicts({ predicted }: Pick<OpenStep, 'predicted'>, { path, before, after }: Change): boolean {
  const isFolder = (after ?? before)?.type === 'folder'
  return predicted.some(
    (named) => isUnder(named, path) || named === databaseOf(path) || (isFolder && ancestors(named).includes(path)),
  )
}

/**
 * Selects the changes that go into `step`: all that were `seen`, except those that overlapping steps, `ended` or still
 * `running`, account for.
 */
export function withoutOverlap(step: OpenStep, seen: Change[], ended: Step[], running: OpenStep[]): Change[] {
  const theirs = new Map<string, (Change & { began: number })[]>()
  const add = (change: Change, began: number): void =>
    void theirs.set(change.path, [...(theirs.get(change.path) ?? []), { ...change, began }])
  const byPath = new Map(seen.map((change) => [change.path, change]))
  // A step accounts for no change that it has only seen, unless this one has no better claim.
  const isClaimed = (change: Change): boolean =>
    !change.owner || (change.owner === 'perhaps' && !predicts(step, change))
  for (const other of ended)
    for (const change of other.changes.filter(differs).filter(isClaimed)) add(change, other.began)
  for (const { known = [], began } of running) {
    for (const { path, entry } of known) add({ path, before: entry, after: byPath.get(path)?.after }, began)
  }
  const commands = running.filter((other) => !other.known && !other.background)

  return seen.flatMap((change) => {
    const predicted = predicts(step, change)
    // A command that is still running will see this change too, and is more likely to have made it.
    if (!predicted && commands.some((other) => step.background || predicts(other, change))) return []
    // So is one that names the file itself, where this one names only a folder that holds it.
    if (!step.predicted.includes(change.path) && commands.some((other) => other.predicted.includes(change.path)))
      return []
    const own = { ...change, ...(!predicted && { unpredicted: true as const }) }
    const others = theirs.get(change.path)
    if (!others) return [own]

    const pieces: Change[] = []
    let state = change.before
    for (const other of others) {
      // The other step had made this change before ours began, and only ended later.
      if (sameEntry(other.after, state)) continue
      // If it began first, its before is older than ours, which was a state in the middle of its work.
      if (other.began >= step.began && !sameEntry(other.before, state))
        pieces.push({ ...own, before: state, after: other.before })
      state = other.after
    }
    return sameEntry(state, change.after) ? pieces : [...pieces, { ...own, before: state }]
  })
}

/** The running calls that could as well have made those changes of `step` which it did not predict. */
export function overlapsOf(
  step: OpenStep,
  changes: Change[],
  running: () => OpenStep[],
): NonNullable<Step['overlaps']> {
  if (!changes.some((change) => change.unpredicted && isOwn(change))) return []
  return running()
    .filter(({ call, session }) => call !== step.call || session !== step.session)
    .filter(({ known, fullyKnown, background, encloses }) => !known && !fullyKnown && !background && !encloses)
    .map(({ session, call, title, began }) => ({ session, call, title, began }))
}

import { ancestors, isUnder } from './disk.ts'
import { type Change, differs, sameEntry } from './entry.ts'
import type { OpenStep, Step } from './steps.ts'

function predicts({ predicted }: Pick<OpenStep, 'predicted'>, { path, before, after }: Change): boolean {
  const isFolder = (after ?? before)?.type === 'folder'
  return predicted.some((named) => isUnder(named, path) || (isFolder && ancestors(named).includes(path)))
}

/**
 * Selects the changes that go into `step`: all that were `seen`, except those that overlapping steps, `ended` or still
 * `running`, account for.
 */
export function withoutOverlap(step: OpenStep, seen: Change[], ended: Step[], running: OpenStep[]): Change[] {
  const theirs = new Map<string, Change[]>()
  const add = (change: Change): void => void theirs.set(change.path, [...(theirs.get(change.path) ?? []), change])
  const byPath = new Map(seen.map((change) => [change.path, change]))
  // A step accounts for no change that it has only seen, unless this one has no better claim.
  const isClaimed = (change: Change): boolean =>
    !change.owner || (change.owner === 'perhaps' && !predicts(step, change))
  for (const other of ended) other.changes.filter(differs).filter(isClaimed).forEach(add)
  for (const { path, entry } of running.flatMap((other) => other.known ?? [])) {
    add({ path, before: entry, after: byPath.get(path)?.after })
  }
  const commands = running.filter((other) => !other.known && !other.background)

  return seen.flatMap((change) => {
    const predicted = predicts(step, change)
    // A command that is still running will see this change too, and is more likely to have made it.
    if (!predicted && commands.some((other) => step.background || predicts(other, change))) return []
    const own = { ...change, ...(!predicted && { unpredicted: true as const }) }
    const others = theirs.get(change.path)
    if (!others) return [own]

    const pieces: Change[] = []
    let state = change.before
    for (const other of others) {
      // The other step had made this change before ours began, and only ended later.
      if (sameEntry(other.after, state)) continue
      if (!sameEntry(other.before, state)) pieces.push({ ...own, before: state, after: other.before })
      state = other.after
    }
    return sameEntry(state, change.after) ? pieces : [...pieces, { ...own, before: state }]
  })
}

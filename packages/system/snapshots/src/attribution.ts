import { ancestors, isUnder } from './disk.ts'
import { type Change, differs, sameEntry } from './entry.ts'
import type { OpenStep, Step } from './steps.ts'

function predicts({ predicted }: Pick<OpenStep, 'predicted'>, { path, before, after }: Change): boolean {
  const isFolder = (after ?? before)?.type === 'folder'
  return predicted.some((named) => isUnder(named, path) || (isFolder && ancestors(named).includes(path)))
}

/**
 * Selects the changes that belong to `step`. There is no way to tell who wrote a file, so it gets every change except
 * those that overlapping steps, `ended` or still `running`, account for.
 */
export function ownChanges(step: OpenStep, seen: Change[], ended: Step[], running: OpenStep[]): Change[] {
  const theirs = new Map<string, Change[]>()
  const add = (change: Change): void => void theirs.set(change.path, [...(theirs.get(change.path) ?? []), change])
  const byPath = new Map(seen.map((change) => [change.path, change]))
  for (const other of ended) other.changes.filter(differs).forEach(add)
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

/**
 * Marks files that were probably moved in from a place that undo does not cover. Such a file is older than the step,
 * since a move keeps the modification time, and its content matches no file's earlier content.
 */
export function withMovedIn(changes: Change[], began: number): Change[] {
  const known = new Set(changes.map(({ before }) => before?.type === 'file' && before.object))
  return changes.map((change) => {
    const { after } = change
    const arrived = after?.type === 'file' && (after.modified ?? began) < began && !known.has(after.object)
    return arrived ? { ...change, movedIn: true } : change
  })
}

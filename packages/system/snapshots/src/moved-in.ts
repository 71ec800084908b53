import type { Change } from './entry.ts'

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

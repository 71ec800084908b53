// Undo of one hunk: the file as the steps left it, with those lines as they were, is merged like any other undo.
import { SetupError } from '@belay/errors'
import { splitLines } from '@belay/workspace'
import type { Change, FileEntry, Lines } from './entry.ts'
import { netChanges, type Part } from './history.ts'
import type { Store } from './store.ts'

/** The newest of `parts`, as if it had changed only these lines of their one file. */
export function onlyHunk({ objects }: Store, parts: Part[], lines: Lines): Part[] {
  const [[newest], [change, other]] = [parts, netChanges(parts)]
  if (!newest || !change) return []
  const { path, before, after } = change
  const linesOf = ({ object = '', size }: FileEntry): string[] =>
    splitLines(objects.read(object, size).toString('latin1'))
  const refusal = new SetupError(`That hunk of ${path} cannot be undone by itself. Undo the whole file.`)
  if (other || before?.type !== 'file' || after?.type !== 'file' || after.object !== lines.of) throw refusal
  const [old, now] = [linesOf(before), linesOf(after)]
  // In UTF-16, a line does not end at a byte.
  if ([...old, ...now].some((line) => line.includes('\0'))) throw refusal

  const [from, to] = [lines.oldStart - 1, lines.newStart - 1]
  const text = [now.slice(0, to), old.slice(from, from + lines.oldLines), now.slice(to + lines.newLines)]
    .flat()
    .join('')
  const content = Buffer.from(text, 'latin1')
  const without = { ...after, size: content.length, object: objects.blobs.save(content) }
  const part: Change = { path, before: without, after, hunk: lines }
  return [{ step: newest.step, changes: [part], git: [] }]
}

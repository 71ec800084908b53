import {
  dropTrailingBlanks,
  type Hunk,
  hunkLine,
  malformed,
  oldLines,
  type Range,
  type Section,
  SIGNS_ADVICE,
} from './syntax.ts'
import { fileName, type Header, sectionOf } from './unified-names.ts'

const RANGE = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/
const UNSUPPORTED =
  /^(GIT binary patch|Binary files .* differ|copy from |(new file mode|new mode|index \S+) 1[26]0000$)/
const NAMES_ADVICE =
  'Name one file in both lines, as "--- a/PATH" and "+++ b/PATH". To move a file, put "diff --git a/OLD b/NEW", ' +
  '"rename from OLD" and "rename to NEW" above them.'

const GIT_LINES: readonly [RegExp, (value: string) => Header][] = [
  [/^rename from (.+)/, (name) => ({ renameFrom: fileName(name) })],
  [/^rename to (.+)/, (name) => ({ renameTo: fileName(name) })],
  [/^new file mode (\d+)/, (mode) => ({ action: 'add', executable: mode.endsWith('755') || undefined })],
  [/^deleted file mode (\d+)/, () => ({ action: 'delete' })],
  [/^new mode (\d+)/, (mode) => ({ executable: mode.endsWith('755') })],
  [/^(index|old mode|(?:dis)?similarity index) /, () => ({})],
]

const namesAt = (rows: readonly string[], row: number): boolean =>
  Boolean(rows[row]?.startsWith('--- ') && rows[row + 1]?.startsWith('+++ '))

/** Reads a unified diff, with git's extensions. Text before and between files, such as a commit message, is passed over. */
export function parseUnified(rows: readonly string[]): Section[] {
  const sections: Section[] = []
  let row = 0
  while (row < rows.length) {
    const text = rows[row] ?? ''
    if (text.startsWith('diff --git ') || namesAt(rows, row)) {
      const { header, next } = readHeader(rows, row)
      const named = sectionOf(header)
      if (!named) throw malformed(rows, row, NAMES_ADVICE)
      const section: Section = { ...named, hunks: [] }
      const first = row
      for (row = next; rows[row]?.startsWith('@@'); ) row = readHunk(section.hunks, rows, row)
      const acts = section.action !== 'update' || section.moveTo || section.executable !== undefined
      if (section.hunks.length === 0 && !acts)
        throw malformed(rows, first, 'Follow its header with a hunk that starts with "@@".')
      sections.push(section)
      continue
    }
    rejectUnsupported(rows, row)
    if (text.startsWith('@@') && sections.length === 0)
      throw malformed(rows, row, 'Put "--- a/PATH" and "+++ b/PATH" above it.')
    // Skipping a stray hunk line would apply half of a hunk. The exception is "-- ", which ends a mailed patch.
    if (sections.length > 0 && /^([ +-]|@@)/.test(text) && text.trim() && text !== '-- ') {
      const stray = rows.findLastIndex((other, at) => at < row && /^[^ +\\-]/.test(other))
      throw malformed(rows, stray, SIGNS_ADVICE)
    }
    row++
  }
  return sections
}

function rejectUnsupported(rows: readonly string[], row: number): void {
  const advice = 'Binary changes, copies, links and submodules are not supported. Use `git apply` in a shell.'
  if (UNSUPPORTED.test(rows[row] ?? '')) throw malformed(rows, row, advice)
}

function readHeader(rows: readonly string[], start: number): { header: Header; next: number } {
  const header: Header = { git: /^diff --git (.+)/.exec(rows[start] ?? '')?.[1] }
  let row = start
  if (header.git) {
    for (row++; ; row++) {
      rejectUnsupported(rows, row)
      const text = rows[row] ?? ''
      const [pattern, read] = GIT_LINES.find(([pattern]) => pattern.test(text)) ?? []
      if (!pattern || !read) break
      Object.assign(header, read(pattern.exec(text)?.[1] ?? ''))
    }
  }
  if (!namesAt(rows, row)) return { header, next: row }
  const [old, now] = rows.slice(row, row + 2).map((text) => fileName(text.slice(4)))
  return { header: { ...header, old, new: now }, next: row + 2 }
}

function rangeOf(text: string, row: number): Range | undefined {
  const [, first, oldCount = '1', newCount = '1'] = RANGE.exec(text) ?? []
  if (first === undefined) return undefined
  // A side without lines gives the line before it.
  const start = Math.max(0, Number(first) - (oldCount === '0' ? 0 : 1))
  return { row, start, oldCount: Number(oldCount), newCount: Number(newCount) }
}

/** Returns the row after the hunk. Models miscount lines, so the counts are used only for ambiguous rows. */
function readHunk(hunks: Hunk[], rows: readonly string[], header: number): number {
  const range = rangeOf(rows[header] ?? '', header)
  const hunk: Hunk = { lines: [], anchors: [], range }
  let [oldLeft, newLeft] = [range?.oldCount ?? Number.NaN, range?.newCount ?? Number.NaN]
  let counted = 0
  let row = header + 1
  for (; row < rows.length; row++) {
    const text = rows[row] ?? ''
    const previous = hunk.lines.at(-1)
    if (text.startsWith('\\ ') && previous) {
      previous.unterminated = true
      continue
    }
    const nextFile = namesAt(rows, row) && rows[row + 2]?.startsWith('@@') && !(oldLeft === 1 && newLeft === 1)
    const signature = text === '-- ' && oldLeft === 0 && newLeft === 0
    const line = nextFile || signature ? undefined : hunkLine(text, row)
    if (!line) break
    hunk.lines.push(line)
    if (line.sign !== '+') oldLeft--
    if (line.sign !== '-') newLeft--
    if (oldLeft === 0 && newLeft === 0) counted = hunk.lines.length
  }
  const promised = hunk.lines.slice(0, counted)
  dropTrailingBlanks(hunk, rows)
  if (hunk.lines.length < counted) hunk.lines = promised
  if (hunk.lines.length === 0) throw malformed(rows, Math.min(header + 1, rows.length - 1), SIGNS_ADVICE)
  hunk.atEnd = oldLines(hunk).at(-1)?.unterminated
  hunks.push(hunk)
  return row
}

import { BEGIN, HEADER, parseEnvelope } from './envelope.ts'
import { malformed, PatchError, type Section } from './syntax.ts'
import { parseUnified } from './unified.ts'

const MAX_CHARACTERS = 4_000_000
const MAX_FILES = 2000

function tooLarge(limit: number, unit: string): PatchError {
  const size = `${limit.toLocaleString('en-US')} ${unit}`
  return new PatchError('malformed', `The patch has over ${size}. Send it as several smaller ones.`)
}

/** Reads a patch in either format. Throws a `PatchError` that names the line at fault. */
export function parsePatch(patch: string): Section[] {
  if (patch.length > MAX_CHARACTERS) throw tooLarge(MAX_CHARACTERS, 'characters')
  const stored = patch
    .toWellFormed()
    .replace(/^\ufeff/, '')
    .replace(/\n$/, '')
    .split('\n')
  const rows = stored.map((row) => row.replace(/\r$/, ''))
  const first = rows.findIndex((row) => row.trim() !== '')
  if (BEGIN.test(rows[first]?.trim() ?? '')) rows[first] = '*** Begin Patch'
  // A fence inside the patch has a diff sign before it, so a bare one closes the surrounding code block.
  const fence = rows[first]?.startsWith('```') ? rows.findLastIndex((row) => row.startsWith('```')) : -1
  if (fence > first) rows.length = fence

  const sections = rows.some((row) => BEGIN.test(row) || HEADER.test(row)) ? parseEnvelope(rows) : parseUnified(rows)
  if (sections.length > MAX_FILES) throw tooLarge(MAX_FILES, 'files')
  if (sections.length === 0) {
    throw new PatchError(
      'malformed',
      'The patch names no file. Send "*** Begin Patch", a section such as "*** Update File: PATH" and ' +
        '"*** End Patch", or a unified diff.',
    )
  }
  // If every row ends in CR, the patch itself uses CRLF. If only some do, the CR is part of a new file.
  const keepsReturns = !stored[first]?.endsWith('\r')
  const addedHunks = sections.filter(({ action }) => action === 'add').flatMap(({ hunks }) => hunks)
  for (const line of addedHunks.flatMap(({ lines }) => lines)) {
    if (line.sign !== '+') throw malformed(rows, line.row, 'Start each line of a new file with "+".')
    if (keepsReturns && stored[line.row]?.endsWith('\r')) line.text += '\r'
  }
  return sections
}

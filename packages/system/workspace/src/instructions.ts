import { statSync } from 'node:fs'
import { join } from 'node:path'
import { errorCode } from '@belay/errors'
import { isWithin, realPath } from '@belay/paths'
import { wholeCharacters } from './decode.ts'
import { lineRules } from './lines.ts'
import { readBytes } from './read.ts'

const FILE = 'AGENTS.md'
const MAX_CHARACTERS = 32_000

/** The start of the workspace's `AGENTS.md`, if it has one that can be read. */
export function readInstructions(root: string): Buffer | undefined {
  const path = realPath(join(root, FILE))
  // A cloned repository could link the name to a private file, which would then reach the model past every guard.
  if (!isWithin(realPath(root), path)) return undefined
  try {
    const stats = statSync(path)
    if (!stats.isFile()) return undefined
    const bytes = readBytes(path, 4 * (MAX_CHARACTERS + 2), stats.size)
    return bytes.length < stats.size ? wholeCharacters(bytes) : bytes
  } catch (error) {
    if (errorCode(error)) return undefined
    throw error
  }
}

export function instructionsSection(content: string): string | undefined {
  const text = lineRules(content).normalize(content)
  if (!text.trim()) return undefined
  const cut = text.length > MAX_CHARACTERS ? `\n\n[${FILE} is cut here. Read the file for the rest.]` : ''
  return `# Instructions of this project, from ${FILE}\n\n${text.slice(0, MAX_CHARACTERS).toWellFormed().trim()}${cut}`
}

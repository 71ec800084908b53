// The findings that a project has accepted, in a file that is meant to be committed.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { assertVersion, errorMessage, SetupError } from '@belay/errors'
import { decodeText } from '@belay/workspace'
import type { Finding } from './finding.ts'

export const BASELINE_FILE = '.belay-baseline.json'
const VERSION = 1

/** The fingerprint is what counts. The rest is for whoever reviews the file. */
export type Accepted = Pick<Finding, 'fingerprint' | 'tag' | 'path' | 'subject'>

export function readBaseline(workspace: string): Accepted[] {
  const file = join(workspace, BASELINE_FILE)
  if (!existsSync(file)) return []
  try {
    const { version, findings } = JSON.parse(decodeText(readFileSync(file)))
    assertVersion(file, version, VERSION)
    if (!Array.isArray(findings) || !findings.every((one) => typeof one?.fingerprint === 'string')) {
      throw new Error('"findings" must be a list, and each needs a "fingerprint"')
    }
    return findings
  } catch (error) {
    if (error instanceof SetupError) throw error
    throw new SetupError(
      `${file} cannot be read: ${errorMessage(error)}. Mend it, or remove it and run \`belay budget accept\`.`,
    )
  }
}

/** One finding a line, in a fixed order, so that the file merges and reviews well. */
export function formatBaseline(accepted: Accepted[]): string {
  const lines = accepted.map(
    ({ path, tag, subject, fingerprint }) => `    ${JSON.stringify({ path, tag, subject, fingerprint })}`,
  )
  return `{\n  "version": ${VERSION},\n  "findings": [\n${[...new Set(lines)].sort().join(',\n')}\n  ]\n}\n`
}

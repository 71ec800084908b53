import { sha256 } from '@belay/state'

export const TAGS = ['budget', 'dep', 'stdlib', 'exists', 'wrapper', 'unused'] as const
export const GRADES = ['certain', 'likely', 'heuristic'] as const

export interface Finding {
  tag: (typeof TAGS)[number]
  grade: (typeof GRADES)[number]
  path: string
  line: number
  /** The package, function or measure that it is about. */
  subject: string
  message: string
  /** Stays the same when lines move. */
  fingerprint: string
}

/** When a finding is made: after the `call` that caused it, or at the end of the `turn` if the next call may mend it. */
export type When = 'call' | 'turn'

export function finding(fields: Omit<Finding, 'fingerprint'>): Finding {
  const { tag, path, subject } = fields
  const identity = tag === 'budget' ? [tag, subject] : [tag, path, subject]
  return { ...fields, fingerprint: sha256(identity.join('\0')).slice(0, 16) }
}

/** Sorts by grade, then by tag, in the order of `GRADES` and `TAGS`. */
export function ranked(findings: Finding[]): Finding[] {
  const rank = ({ grade, tag }: Finding): number => GRADES.indexOf(grade) * TAGS.length + TAGS.indexOf(tag)
  return findings.toSorted(
    (a, b) => rank(a) - rank(b) || (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1),
  )
}

/** The reason that a line gives for silencing its findings. */
export function ignoreReason(line = ''): string | undefined {
  return /\b(?:belay|ratchet)-ignore:[ \t]*(\S.*)/.exec(line)?.[1]?.replace(/\s*(\*\/|-->)?\s*$/, '') || undefined
}

/** A formatter may move a trailing comment, so one that stands alone on the line above counts too. */
export function isSilenced(lines: string[], line: number): boolean {
  const above = lines[line - 2] ?? ''
  return Boolean(ignoreReason(lines[line - 1]) ?? (/^\s*(\/[/*]|#)/.test(above) && ignoreReason(above)))
}

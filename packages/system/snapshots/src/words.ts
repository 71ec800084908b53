// Formats steps and gaps for messages.
import type { Why } from './rules.ts'

const REASONS: Record<Why, string> = {
  outside: 'not part of the workspace',
  credentials: 'credentials, which are never copied',
  git: "git's own folder",
  'too-large': 'over snapshots.maxFileMb',
  'no-room': 'over 50 MB, and there is no room for it',
  'over-total': 'ignored, and over snapshots.maxTotalMb',
  excluded: 'in snapshots.exclude',
  rebuildable: 'rebuildable',
  unreadable: 'its content cannot be read',
  unsteady: 'a database that was being written, so that no copy of it was whole',
  'too-long': 'its path is longer than the system allows',
}

export function listSome(items: readonly string[], limit = 8): string {
  return items.slice(0, limit).join(', ') + (items.length > limit ? ` and ${items.length - limit} more` : '')
}

export function describeGaps(gaps: readonly { path: string; why: Why }[]): string {
  const weight = ({ why }: { why: Why }): number => (why === 'rebuildable' || why === 'git' ? 1 : 0)
  return listSome(gaps.toSorted((a, b) => weight(a) - weight(b)).map(({ path, why }) => `${path} (${REASONS[why]})`))
}

export function describeSteps(steps: readonly { number: number }[]): string {
  const numbers = steps.map(({ number }) => number).sort((a, b) => a - b)
  if (numbers.length > 5) return `${numbers.length} steps from ${numbers[0]} to ${numbers.at(-1)}`
  return `${numbers.length === 1 ? 'step' : 'steps'} ${numbers.join(', ')}`
}

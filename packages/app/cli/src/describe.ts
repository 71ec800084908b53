import { type Effect, hasPath, serverHost, summarizeArguments } from '@belay/hooks'
import { displayPath } from '@belay/workspace'
import { oneLine } from './terminal.ts'

export const STATUS_MARKS = {
  ok: ['green', '✓'],
  error: ['red', '✗'],
  denied: ['yellow', '⊘'],
  unknown: ['dim', '·'],
} as const

/** A call's arguments on one line. */
export function describeArguments(args: unknown, width?: number): string {
  return oneLine(summarizeArguments(args), width)
}

export function describeEffect(workspace: string, effect: Effect): string {
  if (hasPath(effect)) return displayPath(workspace, effect.path)
  if (effect.kind === 'exec')
    return effect.argv.map((word) => (/^\S+$/.test(word) ? word : JSON.stringify(word))).join(' ')
  return effect.kind === 'network'
    ? [serverHost(effect) ?? 'any host', [80, 443].includes(effect.port ?? 443) ? [] : effect.port].flat().join(':')
    : effect.reason
}

import type { RunResult } from '@belay/agent-loop'
import type { Printer } from '../terminal.ts'

const ENDINGS = {
  done: ['green', 'Done'],
  'max-steps': ['yellow', 'Stopped'],
  cancelled: ['yellow', 'Interrupted'],
  failed: ['red', 'Failed'],
} as const

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000)
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`
}

// Not `toLocaleString`: its first use loads the locale data, which a short run would notice.
export function grouped(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ',')
}

function counted(number: number, noun: string): string {
  return `${grouped(number)} ${noun}${number === 1 ? '' : 's'}`
}

export function printSummary(out: Printer, result: RunResult, ms: number): void {
  const { status, error, steps, calls, usage, guards, unanswered, notices } = result
  const cached = usage.cached ? ` (${grouped(usage.cached)} cached)` : ''
  const tokens =
    usage.input + usage.output ? ` Tokens: ${grouped(usage.input)} in${cached}, ${grouped(usage.output)} out.` : ''
  const effort = ` after ${steps} ${steps === 1 ? 'reply' : 'replies'}, ${counted(calls, 'call')} and ${duration(ms)}.`
  out.line()
  out.line([...ENDINGS[status]], effort, ['dim', tokens])
  if (error && status !== 'cancelled') out.line(error)

  const actions = Object.entries(guards).map(([guard, { denied, notes }]) => {
    const did = [denied && `refused ${counted(denied, 'call')}`, notes && `left ${counted(notes, 'note')}`]
    return `${guard} ${did.filter(Boolean).join(' and ')}`
  })
  if (actions.length > 0) out.line(`Guards: ${actions.join('; ')}.`)
  if (unanswered) out.line(['yellow', 'A call needed your approval and did not get an answer, so it was not run.'])
  for (const notice of notices) out.line(notice)
}

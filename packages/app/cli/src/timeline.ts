// Prints a session's log as a timeline: each turn under its prompt, and under each call what it did.
import { relative } from 'node:path'
import type {} from '@belay/guard-undo'
import { outcomeOf } from '@belay/hooks'
import { nameOf } from '@belay/network'
import type { LogRecord } from '@belay/session'
import { quote } from '@belay/shell-syntax'
import { describeSteps } from '@belay/snapshots'
import truncate from 'cli-truncate'
import { describeArguments, STATUS_MARKS } from './describe.ts'
import { oneLine, type Printer, type Span } from './terminal.ts'

type RecordOf<Type> = Extract<LogRecord, { type: Type }>
type StepRecord = RecordOf<'step'>

const DETAIL_INDENT = ' '.repeat(13)

function describeStep({ number, kind, changed, paths, perhaps, between, git, reverts = [] }: StepRecord): string {
  const of = describeSteps(reverts.map((other) => ({ number: other })))
  const label = {
    call: '',
    'cut-short': ' (cut short)',
    background: ' (background)',
    undo: ` undid ${of}`,
    redo: ` took back ${of}`,
  }
  const more = changed > paths.length ? ` and ${changed - paths.length} more` : ''
  const lists = [
    paths.join(', ') + more,
    perhaps && `perhaps ${perhaps.join(', ')}`,
    between && `versions in between of ${between.join(', ')}`,
    git?.join('; '),
  ].filter(Boolean)
  return `step ${number}${label[kind]}: ${lists.join('; ') || 'no covered file'}`
}

function describeElsewhere({ workspace, number, changed, paths }: RecordOf<'step-elsewhere'>, own: string): string {
  const folder = relative(own, workspace)
  const more = changed > paths.length ? ` and ${changed - paths.length} more` : ''
  return `step ${number} in ${folder}: ${paths.join(', ') + more || 'git'} (belay log --workspace ${quote(folder)})`
}

function detailsOf(result: RecordOf<'result'>): string[] {
  const { status, exitCode, text, notes } = result
  return [
    exitCode ? `exit code ${exitCode}` : [],
    status === 'error' ? text : [],
    notes.map((note) => `${note.guard}: ${note.text}`),
  ].flat()
}

/** It holds only the calls that are still open, so a log of any length takes the same memory. */
export function printTimeline(
  out: Printer,
  { session, workspace }: { session: string; workspace: string },
  records: Iterable<LogRecord>,
): void {
  const { columns } = out.stream
  const fit = (...spans: Span[]): void => {
    const text = out.styled(spans).replaceAll('\t', ' ')
    out.stream.write(`${columns ? truncate(text, columns) : text}\n`)
  }
  const clock = (time: number, indent = '  '): Span => ['dim', `${indent}${new Date(time).toTimeString().slice(0, 8)} `]
  const open = new Map<string, { call: RecordOf<'call'>; steps: string[]; hosts: string[] }>()
  /** A background task goes on after its call. */
  const aside = ({ time }: LogRecord, text: string): void => fit(clock(time), ['cyan', '•'], ` ${oneLine(text, 300)}`)
  let count = 0
  for (const record of records) {
    if (count++ === 0) fit(['bold', `Session ${session}`], ['dim', `  ${new Date(record.time).toDateString()}`])
    if (record.type === 'prompt') {
      if (count > 1) out.line()
      fit(clock(record.time, ''), ['cyan', `› ${oneLine(record.text, columns)}`])
    }
    if (record.type === 'call') open.set(record.id, { call: record, steps: [], hosts: [] })
    if (record.type === 'network') {
      const text = `${record.allowed ? 'reached' : 'refused'} ${nameOf(record)}`
      if (!open.get(record.id)?.hosts.push(text)) aside(record, `a background task: ${text}`)
    }
    if (record.type === 'step') {
      const text = describeStep(record)
      if (record.kind !== 'call' || !open.get(record.call)?.steps.push(text)) aside(record, text)
    }
    if (record.type === 'step-elsewhere') {
      const text = describeElsewhere(record, workspace)
      if (!open.get(record.id)?.steps.push(text)) aside(record, text)
    }
    if (record.type !== 'result') continue

    const { call, steps = [], hosts = [] } = open.get(record.id) ?? {}
    open.delete(record.id)
    const title = ` ${call?.agent ? `[${call.agent}] ` : ''}${record.name} ${describeArguments(record.args ?? call?.args, columns)}`
    fit(clock(record.time), [...STATUS_MARKS[outcomeOf(record)]], title.trimEnd())
    const { status, verdict } = record
    // A refusal is never cut off, since its end says how to lift it.
    if (status === 'denied' && verdict.decision !== 'allow')
      out.line(['dim', DETAIL_INDENT + oneLine(`${verdict.guard}: ${verdict.reason}`, Infinity)])
    for (const detail of [...steps, hosts.join(', '), ...detailsOf(record)].filter(Boolean))
      fit(['dim', DETAIL_INDENT + oneLine(detail, 200)])
  }
  for (const { call } of open.values())
    fit(clock(call.time), `? ${call.name} ${describeArguments(call.args)}`, ['dim', '  (no result yet)'])
  if (count > 0) out.line()
}

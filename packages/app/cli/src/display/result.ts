import type { AgentEvent } from '@belay/agent-loop'
import { isObject } from '@belay/tools'
import { describeArguments, STATUS_MARKS } from '../describe.ts'
import { oneLine, type Printer, type Span, type Style } from '../terminal.ts'

type Result = Extract<AgentEvent, { type: 'result' }>

const INDENT = '    '
const DIFF_LINES = 60
const OUTPUT_LINES = 5
const TODO_MARKS: Record<string, [Style, string] | undefined> = { completed: ['dim', '☑'], in_progress: ['cyan', '▶'] }

/** A finished call: one line, then its diff, its todo list or a little of its output, then what guards said. */
export function printResult(out: Printer, result: Result, outputLines = OUTPUT_LINES): void {
  const { agent, name, args, status, data, notes, verdict } = result
  const todos = status === 'ok' && Array.isArray(data.todos) ? data.todos.filter(isObject) : undefined
  const about = todos ? '' : describeArguments(args)
  const failedCommand = typeof data.exitCode === 'number' && data.exitCode !== 0
  const mark: Span = [...STATUS_MARKS[failedCommand ? 'error' : status]]
  out.line(mark, ['dim', agent ? ` [${oneLine(agent)}] ` : ' '], ['bold', oneLine(name)], about && ` ${about}`)

  const suffix = notes.map(({ guard, text }) => `[${guard}] ${text}`).join('\n\n')
  const output = (
    result.text.endsWith(suffix) ? result.text.slice(0, result.text.length - suffix.length) : result.text
  ).trimEnd()
  if (status === 'denied' && verdict.decision !== 'allow') printNote(out, `${verdict.guard} refused`, verdict.reason)
  else if (todos) for (const todo of todos) printTodo(out, todo)
  else if (typeof data.diff === 'string' && data.diff) printDiff(out, data.diff)
  else if (output) printOutput(out, output, outputLines, 'exitCode' in data)
  for (const { guard, text } of notes) printNote(out, guard, text)
}

function printNote(out: Printer, who: string, text: string): void {
  out.line(INDENT, ['yellow', `${who}: `], text.replaceAll('\n', `\n${INDENT}`))
}

function printTodo(out: Printer, { content, status }: Record<string, unknown>): void {
  const [style, mark] = TODO_MARKS[String(status)] ?? []
  const line = `${mark ?? '☐'} ${oneLine(String(content))}`
  out.line(INDENT, style ? [style, line] : line)
}

function printDiff(out: Printer, diff: string): void {
  const lines = diff.replace(/\r?\n$/, '').split(/\r?\n/)
  out.diff(lines.slice(0, DIFF_LINES).map(truncate).join('\n'), INDENT)
  if (lines.length > DIFF_LINES) out.line(INDENT, ['dim', `… ${lines.length - DIFF_LINES} more lines`])
}

/** With `tail`, shows the last lines, because a shell command reports its result at the end. */
function printOutput(out: Printer, output: string, limit: number, tail: boolean): void {
  const lines = output.split(/\r?\n/)
  const left = lines.length - limit
  const shown =
    left <= 1
      ? lines
      : tail
        ? [`… ${left} earlier lines`, ...lines.slice(left)]
        : [...lines.slice(0, limit), `… ${left} more lines`]
  for (const line of shown) out.line(INDENT, ['dim', truncate(line)])
}

function truncate(line: string): string {
  return line.length > 240 ? `${line.slice(0, 239).toWellFormed()}…` : line
}

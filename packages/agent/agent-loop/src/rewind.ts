// Takes a conversation back to an earlier prompt. The log only grows, so the part that was cut is skipped on reading.
import type { LogRecord, Session } from '@belay/session'
import { History } from './history.ts'

declare module '@belay/session' {
  interface LogEntries {
    /** The user took the conversation back to just before the prompt that has the time `to`. A `history` follows. */
    rewind: { to: number }
  }
}

/** A prompt as the log has it. Its time identifies it. */
type Prompt = Extract<LogRecord, { type: 'prompt' }>

interface Outline {
  /** The prompts that no rewind has cut, each with its position in the log. */
  prompts: { prompt: Prompt; position: number }[]
  /** The first and the last position of each part that was cut. */
  cuts: [number, number][]
}

function outline(session: Session): Outline {
  const { prompts, cuts }: Outline = { prompts: [], cuts: [] }
  let position = 0
  for (const record of session.records()) {
    if (record.type === 'prompt') prompts.push({ prompt: record, position })
    if (record.type === 'rewind') {
      const index = prompts.findLastIndex(({ prompt }) => prompt.time === record.to)
      const [first] = index === -1 ? [] : prompts.splice(index)
      if (first) cuts.push([first.position, position])
    }
    position++
  }
  return { prompts, cuts }
}

function* standingRecords(session: Session): Generator<LogRecord> {
  const { cuts } = outline(session)
  let position = 0
  for (const record of session.records()) {
    if (!cuts.some(([first, last]) => first <= position && position <= last)) yield record
    position++
  }
}

export function standingPrompts(session: Session): Prompt[] {
  return outline(session).prompts.map(({ prompt }) => prompt)
}

/** The main agent's history. It has none of the prompts and todos that were cut, so a compaction cannot bring them back. */
export function loadHistory(session: Session): History {
  return new History(session).load(standingRecords(session))
}

/** Cuts the history to just before the prompt that has the time `to`. */
export function rewind(session: Session, to: number): void {
  session.append({ type: 'rewind', to })
  const history = loadHistory(session)
  history.replace(history.messages)
}

// The newest entries of all sessions, by turn. Logs are read from their end, so a long history costs nothing until it is shown.
import { statSync } from 'node:fs'
import type { LogRecord, WorkspaceStore } from '@belay/session'
import { differs } from '@belay/snapshots'
import type { Entry, Requests, Timeline, Turn } from './api.ts'
import { clip, Entries } from './entries.ts'
import type { History } from './history.ts'

const MAX_SESSIONS = 100
const MAX_ENTRIES = 50_000
/** A file's time comes from a coarser clock than a record's. */
const CLOCK_SLACK_MS = 20

/** The prompts of a session, newest first. */
export function* promptsOf(store: WorkspaceStore, session: string): Generator<{ time: number; text: string }> {
  for (const record of store.log(session).reversed('"type":"prompt"')) if (record.type === 'prompt') yield record
}

/** Goes backwards through one session's turns. */
class Turns {
  /** The next to be read. Undefined when all have been. */
  next: Omit<Turn, 'entries'> | undefined
  private readonly records: Generator<LogRecord>
  private readonly prompts: ReturnType<typeof promptsOf>
  private readonly entries: Entries

  constructor(
    private readonly store: WorkspaceStore,
    private readonly session: string,
    history: History,
  ) {
    this.records = store.log(session).reversed()
    this.prompts = promptsOf(store, session)
    this.entries = new Entries(session, history)
    this.advance()
  }

  /** The entries of the next turn. */
  *read(): Generator<Entry> {
    const hasPrompt = this.next?.prompt !== undefined
    for (let item = this.records.next(); !item.done; item = this.records.next()) {
      const record = item.value
      if (record.type === 'prompt' && record.time === this.next?.time) break
      const entry = this.entries.take(record)
      if (entry) yield entry
    }
    if (hasPrompt) this.advance()
    else this.close()
  }

  close(): void {
    this.next = undefined
    this.records.return(undefined)
    this.prompts.return(undefined)
  }

  private advance(): void {
    const { session } = this
    const { value: prompt } = this.prompts.next()
    const [first] = prompt ? [prompt] : this.store.log(session).entries()
    if (first) this.next = { session, time: first.time, prompt: prompt && clip(prompt.text) }
    else this.close()
  }
}

/** Turns are ordered by their start, which never changes, so two agents at work do not swap places. */
export function timeline(store: WorkspaceStore, history: History, request: Requests['timeline']): Timeline {
  const known = store.sessions()
  const unopened = known.filter((session) => session === (request.session || session))
  const written = (session: string): number =>
    statSync(store.log(session).path, { throwIfNoEntry: false })?.mtimeMs ?? 0
  const matches = matcher(request, history)
  const turns: Turn[] = []
  let open: Turns[] = []
  function newest(): Turns | undefined {
    for (;;) {
      open = open.filter(({ next }) => next).sort((a, b) => (b.next?.time ?? 0) - (a.next?.time ?? 0))
      const session = unopened.at(-1)
      if (session === undefined || written(session) + CLOCK_SLACK_MS < (open[0]?.next?.time ?? 0)) return open[0]
      open.push(new Turns(store, unopened.pop() ?? '', history))
    }
  }

  const result = { turns, sessions: known.slice(-MAX_SESSIONS).reverse() }
  let count = 0
  const isFull = (time: number): boolean =>
    count >= MAX_ENTRIES || (count >= request.limit && time < (request.until ?? Infinity))
  try {
    for (let source = newest(); source?.next; source = newest()) {
      const turn: Turn = { ...source.next, entries: [] }
      const isShown = turn.prompt !== undefined && matches(turn)
      if (isShown && isFull(turn.time)) return { ...result, hasMore: true }
      if (isShown) {
        turns.push(turn)
        count++
      }
      for (const entry of source.read()) {
        if (!matches(turn, entry)) continue
        if (isFull(entry.time)) return { ...result, hasMore: true }
        if (turns.at(-1) !== turn) turns.push(turn)
        turn.entries.push(entry)
        count++
      }
    }
    return { ...result, hasMore: false }
  } finally {
    for (const source of open) source.close()
  }
}

/** Without an entry, it says whether the turn is shown even if it is empty. */
function matcher(
  { path = '', text = '' }: Requests['timeline'],
  history: History,
): (turn: Turn, entry?: Entry) => boolean {
  const has = (wanted: string, within = ''): boolean => within.toLowerCase().includes(wanted.toLowerCase())
  const hasPath = (wanted: string, entry?: Entry): boolean =>
    (entry?.step &&
      history.get(entry.step.number)?.step.changes.some((change) => has(wanted, change.path) && differs(change))) ??
    false
  const words = ({ tool, summary, step, hosts }: Entry): string =>
    [tool, summary, step?.git ?? [], hosts.map(({ name }) => name)].flat().join(' ')
  return (turn, entry) =>
    (!path || hasPath(path, entry)) &&
    (has(text, turn.prompt) || (entry !== undefined && (has(text, words(entry)) || hasPath(text, entry))))
}

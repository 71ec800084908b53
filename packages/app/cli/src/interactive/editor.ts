import { createInterface } from 'node:readline'
import type { WorkspaceStore } from '@belay/session'
import type { Io } from '../terminal.ts'
import type { Keyboard } from './keyboard.ts'

const HISTORY = 200
/** How far back earlier prompts are looked for, so that starting costs the same after a year of sessions. */
const RECORDS_SEARCHED = 5000

/** A message, or else the key that ended input: Ctrl-C on some text, Ctrl-C on an empty line, or Ctrl-D. */
export type Entry = { text: string } | 'cleared' | 'interrupt' | 'end'

/** A line editor with history and completion of `words`. A trailing backslash continues the line. */
export class Editor {
  private history: string[]

  constructor(
    private readonly keyboard: Keyboard,
    private readonly io: Io,
    private readonly words: readonly string[],
    earlier: readonly string[],
  ) {
    this.history = earlier.map((text) => keyboard.pastes.fold(text))
  }

  async read(): Promise<Entry> {
    const { pastes } = this.keyboard
    for (let typed = ''; ; ) {
      const entry = await this.readLine(typed ? '… ' : '› ')
      if (typeof entry === 'string') return typed && entry === 'interrupt' ? 'cleared' : entry
      if (entry.text.endsWith('\\')) {
        typed += `${entry.text.slice(0, -1)}\n`
        continue
      }
      const text = pastes.unfold(typed + entry.text)
      const recalled = typed ? pastes.fold(text) : entry.text
      if (text.trim()) this.history = [...new Set([recalled, ...this.history])].slice(0, HISTORY)
      return { text }
    }
  }

  private readLine(prompt: string): Promise<Entry> {
    const { keyboard, io, words } = this
    if (io.signal.aborted || keyboard.input.readableEnded) return Promise.resolve('end')
    const reader = createInterface({
      input: keyboard.input,
      output: io.stderr,
      terminal: true,
      prompt,
      history: [...this.history],
      historySize: HISTORY,
      completer: (line: string) => [words.filter((word) => line && word.startsWith(line)), line],
      signal: io.signal,
    })
    return new Promise((resolve) => {
      let entry: Entry = 'end'
      const leave = (how: Entry): void => {
        entry = how
        reader.close()
      }
      reader.on('line', (text) => leave({ text }))
      reader.on('SIGINT', () => leave(reader.line ? 'cleared' : 'interrupt'))
      reader.on('close', () => {
        if (typeof entry === 'string') io.stderr.write('\n')
        resolve(entry)
      })
      reader.prompt()
      keyboard.flushTypeAhead()
    })
  }
}

/** The prompts of the workspace's latest sessions, newest first. The logs have them, with secrets masked. */
export function earlierPrompts(store: WorkspaceStore): string[] {
  const prompts = new Set<string>()
  let searched = 0
  try {
    for (const id of store.sessions().reverse()) {
      for (const record of store.log(id).reversed()) {
        if (record.type === 'prompt') prompts.add(record.text)
        if (++searched === RECORDS_SEARCHED || prompts.size === HISTORY) return [...prompts]
      }
    }
  } catch {
    // An old log that cannot be read is no reason to refuse a new session.
  }
  return [...prompts]
}

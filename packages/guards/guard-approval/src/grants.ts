import { SetupError } from '@belay/errors'
import type { WorkspaceStore } from '@belay/session'
import { type StateFile, sha256, shape } from '@belay/state'
import type { Memory, SavedAnswer } from './decision/memory.ts'
import { narrowed } from './narrowing.ts'

/** How many of the newest entries are kept for each status. */
const MAX_ENTRIES = { request: 50, once: 50, task: 500, refused: 500, always: Number.POSITIVE_INFINITY }

/** An answer, or a request that still waits for one. */
export interface Entry extends Omit<SavedAnswer, 'once'> {
  status: keyof typeof MAX_ENTRIES
  /** The session that it came from. `task` and `refused` hold only there. */
  session: string
  time: number
  /** A one-line description of the call. */
  summary: string
  /** Why it needed an answer. */
  reason: string
  /** For a request: a host has put it to its user, who may have answered it there. */
  prompted?: true
  /** It can be allowed once, but not for good. */
  onceOnly?: boolean
  /** The files that a `write-in` permit was given for. The sandbox cannot open a folder without its subfolders. */
  files?: string[]
  /** Its permits for commands name whole subcommands, and tell reads from changes. */
  narrow?: true
}

const { list, text } = shape
const isEntry = shape.fields({
  id: text,
  status: text,
  summary: text,
  reason: text,
  permits: list(shape.fields({ rule: text, kind: text, subject: text })),
})

/** The answers and open requests of one workspace. */
export class Grants {
  private readonly file: StateFile<Entry[]>

  constructor(store: WorkspaceStore) {
    this.file = store.state('grants', 1, () => [], list(isEntry))
  }

  /** Oldest first. */
  list(): Entry[] {
    return this.file.get().map(current)
  }

  memory(session: string): Memory {
    const entries = this.list().filter((entry) => !isPerTask(entry) || entry.session === session)
    return {
      refused: entries.filter(({ status }) => status === 'refused'),
      granted: entries
        .filter(({ status }) => status !== 'refused' && status !== 'request')
        .map((entry) => ({ ...entry, once: entry.status === 'once' })),
    }
  }

  /** The answers that hold for later calls of this session. */
  standing(session: string): Entry[] {
    return this.file
      .get()
      .filter((entry) => entry.status === 'always' || (entry.status === 'task' && entry.session === session))
  }

  /** Stores an entry in place of any for the same question, and returns its id. */
  add(fields: Omit<Entry, 'id' | 'time'>): string {
    const identity = JSON.stringify([fields.call, fields.permits, isPerTask(fields) && fields.session])
    const entry = { ...fields, id: sha256(identity).slice(0, 8), time: Date.now() }
    this.file.update((entries) => {
      // A refusal applies only to its own session, so it must not remove another session's request. A supervised Belay
      // receives a refusal when its supervisor had nobody to ask.
      const answered = (old: Entry): boolean =>
        old.status === 'request' &&
        old.call === entry.call &&
        (entry.status !== 'refused' || old.session === entry.session)
      const all = [...entries.filter((old) => old.id !== entry.id && !answered(old)), entry]
      const alike = all.filter(({ status }) => status === entry.status)
      const dropped = new Set(alike.slice(0, Math.max(0, alike.length - MAX_ENTRIES[entry.status])))
      return all.filter((one) => !dropped.has(one))
    })
    return entry.id
  }

  /** Uses up a once-only grant. Returns false if another call used it first. */
  spend(id: string): boolean {
    let spent = false
    this.file.update((entries) => {
      const left = entries.filter((entry) => entry.id !== id || entry.status !== 'once')
      spent = left.length < entries.length
      return left
    })
    return spent
  }

  /** Answers a request, always in this workspace or once. */
  allow(id: string, once: boolean): Entry {
    return this.replace(id, (entry) => {
      if (entry.status === 'refused') {
        const advice = `\`belay grants revoke ${id}\` lifts it, and the next call asks again.`
        throw new SetupError(`${id} is a refusal. ${advice}`)
      }
      return [{ ...entry, status: once || entry.onceOnly ? 'once' : 'always' }]
    })
  }

  revoke(id: string): Entry {
    return this.replace(id, () => [])
  }

  /** Returns the changed entry, or the old one if it was removed. */
  private replace(id: string, change: (entry: Entry) => Entry[]): Entry {
    let result!: Entry
    this.file.update((entries) => {
      const old = entries.find((entry) => entry.id === id)
      if (!old)
        throw new SetupError(`There is no grant or request "${id}" in this workspace. \`belay grants\` lists them.`)
      const changed = change(old)
      result = current(changed[0] ?? old)
      return entries.flatMap((entry) => (entry === old ? changed : entry))
    })
    return result
  }
}

function current(entry: Entry): Entry {
  return entry.narrow ? entry : { ...entry, permits: narrowed(entry.permits, entry.summary) }
}

function isPerTask({ status }: Pick<Entry, 'status'>): boolean {
  return status === 'task' || status === 'refused'
}

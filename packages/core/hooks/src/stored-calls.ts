import { readdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { errorCode, ignoreMissing } from '@belay/errors'
import { isRunning, processToken, StateFile, sha256, shape } from '@belay/state'
import type { Call, CallState } from './call.ts'
import { isEffect } from './footprint.ts'

const VERSION = 1
const UNCLAIMED = 'call'

/** JSON data that a driver stores with a call. */
export type Memo = Readonly<Record<string, unknown>>

/** A stored call. */
export interface Waiting {
  state: CallState
  memo: Memo
}

/** A stored call that this process has taken. */
export interface Claim extends Waiting {
  update(state: CallState): void
  remove(): void
}

/** Guards compare effects by identity, which JSON does not keep, so `approved` has their indexes in the footprint. */
type Stored = Memo & { passage: Omit<CallState, 'call'>; call: Omit<Call, 'signal' | 'approved'>; approved: number[] }

const { fields, list, number, text } = shape
const isStored = fields({
  passage: fields({ verdict: fields({ decision: text }), notes: list(fields({ text })) }),
  call: fields({ id: text, name: text, cwd: text, args: fields({}), footprint: list(isEffect) }),
  approved: list(number),
})

function toStored({ call: { signal: _, approved, ...call }, ...passage }: CallState, memo: Memo): Stored {
  return { ...memo, passage, call, approved: approved.map((effect) => call.footprint.indexOf(effect)) }
}

function fromStored(stored: Stored | undefined): Waiting | undefined {
  if (!stored) return undefined
  const { passage, call, approved, ...memo } = stored
  const effects = approved.flatMap((index) => call.footprint[index] ?? [])
  return { memo, state: { ...passage, call: { ...call, signal: new AbortController().signal, approved: effects } } }
}

const folderOf = (sessionFolder: string): string => join(sessionFolder, 'pending')
const digest = (key: string): string => sha256(key).slice(0, 24)

/**
 * Open calls on disk, one file each, named `TIME.RANDOM.KEY.call`. A process claims one by putting its own token in
 * place of `call`. So no two processes finish the same call, and the claim of a killed process lapses.
 */
export class StoredCalls {
  private readonly folder: string

  constructor(sessionFolder: string) {
    this.folder = folderOf(sessionFolder)
  }

  add(key: string, state: CallState, memo: Memo): void {
    const name = [Date.now(), Math.random().toString(36).slice(2), digest(key), UNCLAIMED].join('.')
    this.file(name).set(toStored(state, memo))
  }

  /** The calls that nobody has claimed, oldest first: those with this key, or without one all. */
  list(key?: string): Waiting[] {
    return this.unclaimed(key).flatMap((name) => fromStored(this.file(name).get()) ?? [])
  }

  /** Claims the oldest such call that `picks` accepts. */
  claim(key?: string, picks?: (waiting: Waiting) => boolean): Claim | undefined {
    for (const name of this.unclaimed(key)) {
      const seen = picks && fromStored(this.file(name).get())
      if (picks && !(seen && picks(seen))) continue
      const [time, random, found] = name.split('.')
      const file = this.file([time, random, found, processToken()].join('.'))
      try {
        renameSync(join(this.folder, name), file.path)
      } catch (error) {
        if (errorCode(error) !== 'ENOENT') throw error
        continue
      }
      const waiting = fromStored(file.get())
      if (!waiting) continue
      return {
        ...waiting,
        update: (next) => void file.set(toStored(next, waiting.memo)),
        remove: () => rmSync(file.path, { force: true }),
      }
    }
  }

  private unclaimed(key?: string): string[] {
    const wanted = key === undefined ? undefined : digest(key)
    return (ignoreMissing(() => readdirSync(this.folder).sort()) ?? []).filter((name) => {
      const [, , found, owner = '', ...draft] = name.split('.')
      return found === (wanted ?? found) && draft.length === 0 && (owner === UNCLAIMED || !isRunning(owner))
    })
  }

  private file(name: string): StateFile<Stored | undefined> {
    return new StateFile<Stored | undefined>(join(this.folder, name), VERSION, () => undefined, isStored)
  }
}

export function hasStoredCalls(sessionFolder: string): boolean {
  return (ignoreMissing(() => readdirSync(folderOf(sessionFolder)))?.length ?? 0) > 0
}

export function storedCallsIn(sessionFolder: string): Waiting[] {
  return new StoredCalls(sessionFolder).list()
}

import { readdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { errorCode, ignoreMissing } from '@belay/errors'
import { isRunning, processToken, StateFile, sha256 } from '@belay/state'
import type { Call, CallState } from './call.ts'

const VERSION = 1
const UNCLAIMED = 'call'

/** JSON data that a driver stores with a call. */
export type Memo = Readonly<Record<string, unknown>>

/** A stored call that this process has taken. */
export interface Claim {
  state: CallState
  memo: Memo
  update(state: CallState): void
  remove(): void
}

/** Guards compare effects by identity, which JSON does not keep, so `approved` has their indexes in the footprint. */
type Stored = Memo & { passage: Omit<CallState, 'call'>; call: Omit<Call, 'signal' | 'approved'>; approved: number[] }

function toStored({ call: { signal: _, approved, ...call }, ...passage }: CallState, memo: Memo): Stored {
  return { ...memo, passage, call, approved: approved.map((effect) => call.footprint.indexOf(effect)) }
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

  /** Claims the oldest call with this key, or without one the oldest of all. */
  claim(key?: string): Claim | undefined {
    const wanted = key === undefined ? undefined : digest(key)
    for (const name of ignoreMissing(() => readdirSync(this.folder).sort()) ?? []) {
      const [time, random, found, owner = '', ...draft] = name.split('.')
      if (found !== (wanted ?? found) || draft.length > 0 || (owner !== UNCLAIMED && isRunning(owner))) continue
      const file = this.file([time, random, found, processToken()].join('.'))
      try {
        renameSync(join(this.folder, name), file.path)
      } catch (error) {
        if (errorCode(error) !== 'ENOENT') throw error
        continue
      }
      const stored = file.get()
      if (!stored) continue
      const { passage, call, approved, ...memo } = stored
      const effects = approved.flatMap((index) => call.footprint[index] ?? [])
      const state = { ...passage, call: { ...call, signal: new AbortController().signal, approved: effects } }
      return {
        state,
        memo,
        update: (next) => void file.set(toStored(next, memo)),
        remove: () => rmSync(file.path, { force: true }),
      }
    }
  }

  private file(name: string): StateFile<Stored | undefined> {
    return new StateFile<Stored | undefined>(join(this.folder, name), VERSION, () => undefined)
  }
}

export function hasStoredCalls(sessionFolder: string): boolean {
  return (ignoreMissing(() => readdirSync(folderOf(sessionFolder)))?.length ?? 0) > 0
}

import { readdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { errorCode } from '@belay/errors'
import type { Call, Passage } from '@belay/hooks'
import { isRunning, processToken, StateFile, sha256 } from '@belay/state'
import { isObject } from '@belay/tools'
import type { HostCall } from './host.ts'

const VERSION = 1

/** A call that the host has been let run. */
export interface OpenCall {
  passage: Passage
  /** The model has been given the passage's notes. */
  told: boolean
  /** It goes on in the background, so its after-event is not its end. */
  lingers: boolean
}

/** Guards compare effects by identity, which JSON does not keep, so they are stored as places in the footprint. */
interface Stored extends Omit<OpenCall, 'passage'> {
  passage: Omit<Passage, 'call'>
  call: Omit<Call, 'signal' | 'approved'>
  approved: number[]
}

/** Sorts by time, and is unlike that of any other call. */
export const uniqueName = (): string => `${Date.now()}.${Math.random().toString(36).slice(2)}`

/** What pairs the events of a call: its tool, with its id or else its final arguments. */
export function keyOf({ id, name, args }: Partial<HostCall>): string {
  const sorted = (_: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value
  return sha256(JSON.stringify([name, id ?? args], sorted)).slice(0, 24)
}

/**
 * The calls between their two halves, one file each, named `TIME.RANDOM.KEY.call`. A process takes one by putting
 * its own token in place of `call`, so no two complete the same, and what a killed one had taken is taken again.
 */
export class Pending {
  private readonly folder: string

  constructor(sessionFolder: string) {
    this.folder = join(sessionFolder, 'pending')
  }

  add(key: string, { passage: { call: whole, ...passage }, ...rest }: OpenCall): void {
    const { signal: _, approved, ...call } = whole
    // A call that was put to the user runs only if they said yes.
    const asked = passage.verdict.decision === 'ask' ? passage.verdict.effects : []
    const places = [...approved, ...asked].map((effect) => call.footprint.indexOf(effect))
    const name = `${uniqueName()}.${key}.call`
    this.file(name).set({ ...rest, passage, call, approved: places })
  }

  /** Completes the oldest call with this key, if there is one. */
  async complete<T>(key: string, work: (open: OpenCall) => Promise<T>): Promise<T | undefined> {
    for (const name of this.names()) {
      const taken = name.split('.')[2] === key && this.take(name)
      if (taken) return this.finish(taken, work)
    }
  }

  /** Completes every call, oldest first. */
  async completeAll(work: (open: OpenCall) => Promise<void>): Promise<void> {
    for (const name of this.names()) {
      const taken = this.take(name)
      if (taken) await this.finish(taken, work)
    }
  }

  private async finish<T>(name: string, work: (open: OpenCall) => Promise<T>): Promise<T | undefined> {
    const file = this.file(name)
    const stored = file.get()
    if (!stored) return undefined
    const { passage, call, approved, ...rest } = stored
    const effects = approved.flatMap((place) => call.footprint[place] ?? [])
    const { signal } = new AbortController()
    const result = await work({ ...rest, passage: { ...passage, call: { ...call, signal, approved: effects } } })
    rmSync(file.path, { force: true })
    return result
  }

  private take(name: string): string | undefined {
    const [time, random, key, owner = '', ...draft] = name.split('.')
    if (draft.length > 0 || (owner !== 'call' && isRunning(owner))) return undefined
    const taken = [time, random, key, processToken()].join('.')
    try {
      renameSync(join(this.folder, name), join(this.folder, taken))
      return taken
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return undefined
      throw error
    }
  }

  private names(): string[] {
    try {
      return readdirSync(this.folder).sort()
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return []
      throw error
    }
  }

  private file(name: string): StateFile<Stored | undefined> {
    return new StateFile<Stored | undefined>(join(this.folder, name), VERSION, () => undefined)
  }
}

// Turns a call's footprint into what has to be saved before it runs.
import { basename, dirname, join } from 'node:path'
import { type Call, type ChangeEffect, type Effect, isChange, makerOf, targetOf } from '@belay/hooks'
import { isWithin } from '@belay/paths'
import { child, inspect, nameOf, parentOf } from './disk.ts'
import { type GitReach, gitReachOf } from './git/ownership.ts'
import { differsOnlyInCase, folded, speller } from './spelling.ts'
import type { OpenStep } from './steps.ts'
import type { Store } from './store.ts'

/** Nothing in these is a file that could be put back. */
const SYSTEM = /^\/(dev|proc|sys)(\/|$)/

/** A change, with the real path that it touches. */
interface Targeted {
  effect: ChangeEffect
  target: string
}

/** What a call is expected to change. */
export interface Reach extends Pick<OpenStep, 'predicted' | 'fullyKnown' | 'onlyDeletes' | 'deletesOutside'> {
  /** In the workspace it changes nothing but `predicted`, and each of those is a single file. */
  known: boolean
  /** The predicted files, and the folders that it deletes whole. */
  destroyed: string[]
  /** The paths outside the workspace that it was approved to change. */
  approved: string[]
  /** Absent if it cannot write to the repository. */
  git?: GitReach
}

/** Undefined if the call can change nothing that undo reaches. */
export async function reachOf(store: Store, call: Call): Promise<Reach | undefined> {
  const { footprint, approved } = call
  if (footprint.every(onlyLooks)) return undefined
  const changes = footprint
    .filter(isChange)
    .flatMap((effect) => ('git' in effect && effect.git ? [] : { effect, target: targetOf(effect) }))
  const inner = (path: string): string | string[] => (isWithin(path, store.root) ? '' : (store.inner(path) ?? []))
  const typed = changes.flatMap(namesOf).flatMap(inner)
  const spell = speller(await store.rules())
  // A write may give the file the name as it was typed, and leaves the folders above as they are spelt.
  const predicted = [
    ...new Set(typed.flatMap((path) => [path, spell(path), child(spell(parentOf(path)), nameOf(path))])),
  ]
  const outside = changes.filter(({ target }) => store.inner(target) === undefined)

  // What a program does is only ever a prediction, and a file under another spelling shows only in its folder's listing.
  let known = !footprint.some(({ kind }) => kind === 'unknown' || kind === 'exec')
  known &&= new Set(predicted.map(folded)).size === predicted.length
  for (const path of predicted) known &&= !(await reachesFurther(store, path))

  const fullyKnown = footprint.every(isForeseeable)
  // A remote on this machine is a folder, but others build on what was pushed there, so undo never changes it.
  const isPush = (effect: Effect): boolean => /^git (push|send-pack)/.test(makerOf(footprint, effect)?.action ?? '')
  const destroys = ({ effect, target }: Targeted): boolean =>
    effect.kind === 'delete' ? !effect.partial : inspect(target)?.isFile() === true
  const reach = {
    predicted,
    known,
    fullyKnown,
    onlyDeletes: fullyKnown && changes.every(({ effect }) => effect.kind === 'delete'),
    git: known ? undefined : gitReachOf(call),
    deletesOutside: outside.some(({ effect }) => effect.kind === 'delete'),
    destroyed: known ? [] : changes.filter(destroys).flatMap(({ target }) => inner(target)),
    approved: [
      ...new Set(outside.flatMap(({ effect, target }) => (approved.includes(effect) && !isPush(effect) ? target : []))),
    ].filter((path) => !SYSTEM.test(path)),
  }
  return known && predicted.length + reach.approved.length === 0 ? undefined : reach
}

/** On macOS a real path has the spelling of the disk. A move that changes only the case needs the typed one too. */
function namesOf({ effect, target: real }: Targeted): string[] {
  const typed = basename(effect.path)
  return differsOnlyInCase(basename(real), typed) ? [real, join(dirname(real), typed)] : [real]
}

/** Whether a change at this path is one of other paths too: of what a folder holds, or of a file's hard links. */
async function reachesFurther(store: Store, path: string): Promise<boolean> {
  const stats = inspect(join(store.root, path))
  return stats !== undefined && (stats.isDirectory() || (stats.nlink > 1 && !(await store.why(path))))
}

/** Whether the effect can change only what it names. */
function isForeseeable(effect: Effect): boolean {
  // Git may run a hook, such as a formatter, and a write into a folder may follow a link that is in it.
  if (effect.kind === 'write') return !effect.git && !inspect(targetOf(effect))?.isDirectory()
  return effect.kind === 'delete' || onlyLooks(effect)
}

function onlyLooks(effect: Effect): boolean {
  return effect.kind === 'read' || effect.kind === 'search' || (effect.kind === 'exec' && !effect.risk)
}

// Chooses the content that stays in the store.
import { inspect } from './disk.ts'
import type { Entry, FileEntry } from './entry.ts'
import type { Pack } from './packs.ts'
import type { OpenStep, Step } from './steps.ts'
import type { Store } from './store.ts'
import type { Folder } from './tree.ts'

/** Files up to this size are equally cheap to keep. Each class above it is sixteen times the one before. */
const SMALL = 64 * 1024
/** Stands for a path in the pack of a step. No later pack replaces that. */
const GIT_OBJECTS = "git's objects"
const CLASSES = 10
const sizeClass = ({ size }: FileEntry): number => Math.ceil(Math.log2(Math.max(1, size / SMALL)) / 4)

const isSaved = (entry: Entry | undefined): entry is FileEntry & { object: string } =>
  entry?.type === 'file' && entry.object !== undefined

export interface Kept {
  /** The ids of the contents and blobs that stay. */
  ids: Set<string>
  /** Each version that is in the store, and does not stay. */
  dropped: { path: string; isLast: boolean }[]
}

/**
 * Keeps all that the workspace, the open steps and the newest step need. Then it keeps what the other `steps`, given newest
 * first, need for as long as `room` bytes last: files of up to a megabyte, then the last version of each larger one, then its older ones. Smaller ones come first.
 */
export function chooseKept(store: Store, steps: Step[], open: OpenStep[], packs: Pack[], room: number): Kept {
  const { objects } = store
  const ids = new Set<string>()
  const partsOf = ({ object, size }: FileEntry & { object: string }): string[] => [
    object,
    ...objects.blobsOf(object, size),
  ]
  const keep = (entry: Entry | undefined): void => {
    if (isSaved(entry) && !ids.has(entry.object)) for (const id of partsOf(entry)) ids.add(id)
  }
  for (const entry of inUse(store, open)) keep(entry)
  for (const { entry } of steps.slice(0, 1).flatMap(versionsOf)) keep(entry)

  const seen = new Set<string>()
  const versions = steps.flatMap(versionsOf).map(({ path, entry }) => {
    const isLast = !seen.has(path) || path === GIT_OBJECTS
    seen.add(path)
    const size = sizeClass(entry)
    return { path, entry, isLast, rank: size + (size > 1 && !isLast ? CLASSES : 0) }
  })
  const sizeOf = (id: string): number =>
    inspect(objects.blobs.path(id))?.size ??
    packs.map((pack) => pack.locate(id)?.length).find(Boolean) ??
    inspect(objects.largeFile(id) ?? '')?.size ??
    0
  const dropped = new Map<string, Kept['dropped'][number]>()
  for (const { path, entry, isLast } of versions.sort((a, b) => a.rank - b.rank)) {
    if (ids.has(entry.object) || dropped.has(entry.object)) continue
    const cost = [...new Set(partsOf(entry))].reduce((sum, id) => sum + (ids.has(id) ? 0 : sizeOf(id)), 0)
    if (cost > room) dropped.set(entry.object, { path, isLast })
    else {
      room -= cost
      keep(entry)
    }
  }
  return { ids, dropped: [...dropped.values()] }
}

/** The saved files that a step names, newest first. */
function versionsOf({
  changes,
  between = [],
  repository,
}: Step): { path: string; entry: FileEntry & { object: string } }[] {
  const sides = changes.flatMap(({ path, before, after }) => [after, before].map((entry) => ({ path, entry })))
  return [...sides, ...between, { path: GIT_OBJECTS, entry: repository?.pack }].flatMap(({ path, entry }) =>
    isSaved(entry) ? [{ path, entry }] : [],
  )
}

function* inUse({ steps, scanner }: Store, open: OpenStep[]): Generator<Entry | undefined> {
  for (const step of open) {
    for (const { entry } of [...(step.known ?? []), ...(step.outside?.known ?? []), ...steps.versions(step)])
      yield entry
  }
  const seen = new Set<Folder>()
  for (const file of [scanner.trees.indexFile, ...open.map((step) => steps.treeFile(step))].filter(inspect)) {
    for (const folder of scanner.trees.load(file).folders.values()) {
      if (!seen.has(folder)) for (const { entry } of folder.items) yield entry
      seen.add(folder)
    }
  }
}

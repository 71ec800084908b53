// The net difference that a session has made, kept file by file. It is a sum over changes,
// so a rewrite counts once, a revert is refunded, and the user's edits in between do not count.
import { posix } from 'node:path'
import type { Entry } from '@belay/snapshots'
import type { Amounts } from './limits.ts'
import { lineCount } from './lines.ts'
import { dependenciesOf, ecosystemOf } from './manifests.ts'

export interface FileTally {
  /** The file as the session first found it, and as it last left it. */
  first?: Entry
  last?: Entry
  /** 1 if the session made the file, -1 if it deleted it. */
  made: number
  /** The content when the file was created or deleted. A move is a deletion and a creation with equal content. */
  hinge?: Entry
  lines: number
  /** For a manifest: the dependencies that the session did not add, and all of them as of the last valid parse. */
  given?: string[]
  named?: string[]
}

/** By workspace-relative path. */
export type Tally = Map<string, FileTally>

/** One side of a change. A binary file has no text. */
export interface Side {
  entry?: Entry
  text?: string
}

export async function addChange(
  tally: Tally,
  path: string,
  before: Side | undefined,
  after: Side | undefined,
): Promise<void> {
  const file = { ...(tally.get(path) ?? { first: before?.entry, made: 0, lines: 0 }), last: after?.entry }
  file.made += Number(after !== undefined) - Number(before !== undefined)
  if (!before || !after) file.hinge = (before ?? after)?.entry
  file.lines += lineCount(after?.text) - lineCount(before?.text)
  if (ecosystemOf(path)) {
    const [old, now] = [await dependenciesOf(path, before?.text), await dependenciesOf(path, after?.text)]
    const named = new Set(file.named)
    // If the old manifest did not parse, treat each name that its text mentions as already present.
    const mentioned = (): string[] =>
      'names' in now && !file.named ? now.names.filter((name) => before?.text?.includes(name)) : []
    const found = 'names' in old ? old.names : mentioned()
    file.given = [...new Set([...(file.given ?? []), ...found.filter((name) => !named.has(name))])]
    file.named = 'names' in now ? now.names : 'names' in old ? old.names : file.named
  }
  tally.set(path, file)
}

/** Counts only the `requested` dependencies of a generated manifest. */
export async function addRequested(tally: Tally, path: string, side: Side, requested: string[]): Promise<void> {
  const parsed = await dependenciesOf(path, side.text)
  const named = 'names' in parsed ? parsed.names : []
  const given = named.filter((name) => !requested.includes(name.toLowerCase()))
  if (given.length < named.length)
    tally.set(path, { first: side.entry, last: side.entry, made: 0, lines: 0, given, named })
}

/** Maps each moved file to its old path. A move keeps the file's content or its base name. */
export function moves(tally: Tally): Map<string, string> {
  const keysOf = (path: string): string[] => {
    const { hinge, first, last } = tally.get(path) ?? {}
    const objects = [hinge, first, last].flatMap((entry) => (entry?.type === 'file' && entry.object) || [])
    return [...objects, `/${posix.basename(path)}`]
  }
  const gone = new Map<string, Set<string>>()
  for (const [path, { made }] of tally) {
    for (const key of made < 0 ? keysOf(path) : []) gone.set(key, (gone.get(key) ?? new Set<string>()).add(path))
  }
  const moved = new Map<string, string>()
  for (const [path, { made }] of tally) {
    const origin = (made > 0 ? keysOf(path) : []).map((key) => gone.get(key)?.values().next().value).find(Boolean)
    if (origin === undefined) continue
    moved.set(path, origin)
    for (const key of keysOf(origin)) gone.get(key)?.delete(origin)
  }
  return moved
}

export function newFiles(tally: Tally): string[] {
  const moved = moves(tally)
  return [...tally].flatMap(([path, { made }]) => (made > 0 && !moved.has(path) ? path : []))
}

/** The dependencies that are new, each with a manifest that names it. One that only moved between manifests is not. */
export function newDependencies(tally: Tally): { path: string; name: string }[] {
  const manifests = [...tally].filter(([, { named }]) => named)
  const key = (path: string, name: string): string => `${ecosystemOf(path)} ${name}`
  const given = new Set(manifests.flatMap(([path, file]) => file.given?.map((name) => key(path, name)) ?? []))
  const all = manifests.flatMap(([path, { named = [] }]) =>
    named.map((name) => [key(path, name), { path, name }] as const),
  )
  return [...new Map(all.filter(([id]) => !given.has(id))).values()]
}

export function usage(tally: Tally): Amounts {
  const lines = [...tally.values()].reduce((sum, file) => sum + file.lines, 0)
  return { files: newFiles(tally).length, dependencies: newDependencies(tally).length, lines }
}

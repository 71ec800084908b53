import type { Change, Entry } from './entry.ts'

const SIDE_FILES = ['-wal', '-shm', '-journal']

/** The database that `path` would be a side file of, or else `path` itself. */
export function databaseOf(path: string): string {
  const suffix = SIDE_FILES.find((ending) => path.endsWith(ending))
  return suffix ? path.slice(0, -suffix.length) : path
}

export function filesOf(database: string): string[] {
  return [database, ...SIDE_FILES.map((ending) => database + ending)]
}

export function isDatabase(entry: Entry | undefined): boolean {
  return entry?.type === 'file' && entry.sqlite === true
}

/** Adds every file of each changed database, because restoring a database without its log would corrupt it. */
export function withDatabases(changes: Change[], lookUp: (path: string) => Change): Change[] {
  const byPath = new Map(changes.map((change) => [change.path, change]))
  const databases = new Map<string, string>()
  for (const database of new Set(changes.map(({ path }) => databaseOf(path)))) {
    const { before, after } = byPath.get(database) ?? lookUp(database)
    if (!isDatabase(before) && !isDatabase(after)) continue
    for (const path of filesOf(database)) databases.set(path, database)
  }
  // A path may have several changes, where another step came in between.
  return [...changes, ...[...databases.keys()].filter((path) => !byPath.has(path)).map(lookUp)].map((change) =>
    databases.has(change.path) ? { ...change, database: databases.get(change.path) } : change,
  )
}

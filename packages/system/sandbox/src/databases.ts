import { closeSync, openSync, readdirSync, readSync } from 'node:fs'
import { join } from 'node:path'
import { attempt } from '@belay/errors'
import { tryLstat } from '@belay/paths'
import { SQLITE_MAGIC } from '@belay/snapshots'

/** SQLite writes a database through files that it makes beside it, so writing one takes its folder. */
export function isDatabase(path: string): boolean {
  const fd = tryLstat(path)?.isFile() ? attempt(() => openSync(path, 'r')) : undefined
  if (fd === undefined) return false
  const header = Buffer.alloc(SQLITE_MAGIC.length)
  attempt(() => readSync(fd, header))
  closeSync(fd)
  return header.toString('latin1') === SQLITE_MAGIC
}

const MAX_NAMES = 200

/** The path itself if it is a database, or else those directly in it. */
export function databasesAt(path: string): string[] {
  const inner = (attempt(() => readdirSync(path)) ?? []).slice(0, MAX_NAMES).map((name) => join(path, name))
  return [path, ...inner].filter(isDatabase)
}

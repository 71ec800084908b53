import { join, relative, sep } from 'node:path'
import { caller } from '@belay/caller'
import { isWithin, nearestExisting, realPath, tryLstat } from '@belay/paths'
import { checkoutsIn } from '@belay/sandbox'
import type { LogRecord, Session } from '@belay/session'

/** How many log records are searched for the call that made a file. */
const MAX_RECORDS = 3000
/** How far below a temporary folder a checkout is looked for. */
const CHECKOUT_DEPTH = 3
/** The clock that stamps files runs a few milliseconds behind the one that stamps the log. */
const CLOCK_LAG_MS = 10

/** The temporary folder, and which of its files the session has made. */
export class Scratch {
  readonly folder = realPath(caller().tmpdir)
  /** Models write to `/tmp` whatever `TMPDIR` says. */
  private readonly roots = [this.folder, realPath('/tmp')]
  /** The machine's other temporary folders. A script may write there too. */
  readonly others = ['/tmp', '/var/tmp']
    .filter(tryLstat)
    .map((path) => realPath(path))
    .filter((path) => path !== this.folder)
  /** The top-level entries of the temporary folder that hold the workspace or the home folder. They are not scratch. */
  readonly reserved: readonly string[]

  constructor(
    private readonly session: Session,
    userFolders: readonly string[],
  ) {
    this.reserved = [this.folder, ...this.others].flatMap((root) =>
      userFolders
        .filter((path) => isWithin(root, path))
        .map((path) => join(root, relative(root, path).split(sep)[0] ?? '')),
    )
  }

  /** Whether changing the real path `path` loses nothing but what the session has made. */
  owns(path: string): boolean {
    const root = this.roots.find((folder) => isWithin(folder, path))
    if (!root || path === root || this.reserved.some((entry) => isWithin(root, entry) && isWithin(entry, path)))
      return false
    const existing = nearestExisting(path)
    if (existing !== path && (existing === root || root === this.folder)) return true
    return this.made(existing)
  }

  /** The checkouts in the temporary folders that are somebody else's. */
  checkouts(): string[] {
    return checkoutsIn([this.folder, ...this.others], CHECKOUT_DEPTH, this.reserved).filter((path) => !this.made(path))
  }

  /** Whether `path` came into being during one of the session's calls that could have made it. */
  private made(path: string): boolean {
    const born = tryLstat(path)?.birthtimeMs
    const log = this.session.store.log(this.session.id)
    if (!born || born < (tryLstat(log.path)?.birthtimeMs ?? 0) - CLOCK_LAG_MS) return false
    const results = new Map<string, Extract<LogRecord, { type: 'result' }>>()
    let count = 0
    for (const record of log.reversed()) {
      if (record.type === 'result' && record.status !== 'denied' && record.time + 1 >= born)
        results.set(record.id, record)
      if (record.type === 'call') {
        const footprint = results.get(record.id)?.footprint ?? []
        const names = (target: string): boolean => isWithin(path, realPath(target)) || isWithin(realPath(target), path)
        if (born >= record.time + 1 && footprint.some(({ kind }) => kind === 'exec')) return true
        if (born >= record.time - CLOCK_LAG_MS && footprint.some((one) => one.kind === 'write' && names(one.path)))
          return true
        results.delete(record.id)
      }
      if (++count > MAX_RECORDS || (record.time + 1 < born && results.size === 0)) break
    }
    return false
  }
}

import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import { identityOf, tryLstat } from '@belay/paths'
import { Journal, type Shape, StateFile, sha256 } from '@belay/state'
import { isLogRecord, LOG_FORMAT, type LogRecord } from './log.ts'

/** The folder that holds all of Belay's state. */
export function belayHome(): string {
  const { env } = caller()
  if (env.BELAY_HOME)
    return isAbsolute(env.BELAY_HOME) ? resolve(env.BELAY_HOME) : resolve(caller().cwd, env.BELAY_HOME)
  const state = env.XDG_STATE_HOME
  return join(state && isAbsolute(state) ? state : join(caller().home, '.local', 'state'), 'belay')
}

/** The folder with the daemons' sockets. No sandbox may see into it. */
export function daemonFolder(home: string): string {
  return join(home, 'daemons')
}

/** A folder name that a person can recognise and that only `identity` has, on any file system. */
function folderName(label: string, identity: string): string {
  const digest = sha256(identity).slice(0, 16)
  return `${label.replace(/[^\w-]+/g, '_').slice(0, 40)}.${digest}`
}

interface Owner {
  path: string
  /** It stays the same when the folder is moved, and a copy has another. */
  identity?: string
  /** The folder that was at this path before, in case that has been moved and not deleted. */
  former?: { identity: string; until: number }
}

export function identityAt(path: string): string | undefined {
  const stats = tryLstat(path)
  return stats && identityOf(stats)
}

/** The new path of the folder with this identity, if it is beside `path`. */
export function renamedBeside(path: string, identity: string | undefined): string | undefined {
  const names = (identity && attempt(() => readdirSync(dirname(path)))) || []
  return names.map((name) => join(dirname(path), name)).find((other) => identityAt(other) === identity)
}

/** All that Belay stores about one workspace. Nothing is created until something is written. */
export class WorkspaceStore {
  constructor(
    readonly home: string,
    readonly workspace: string,
    readonly folder = join(home, 'workspaces', folderName(basename(workspace), workspace)),
  ) {}

  /** Which folder on disk the store belongs to. */
  get owner(): StateFile<Owner | undefined> {
    return this.state<Owner | undefined>('workspace', 1, () => undefined)
  }

  /** Notes the owner, if the store has none yet. */
  claim(): void {
    if (!existsSync(this.owner.path))
      this.owner.update(() => ({ path: this.workspace, identity: identityAt(this.workspace) }))
  }

  /** Whether it has the name of its workspace. It has not in the middle of a move, or once another store has taken its place. */
  isInPlace(): boolean {
    return this.folder === new WorkspaceStore(this.home, this.workspace).folder
  }

  /** Whether its workspace is neither at its path nor beside it, or is a folder that has another store. */
  isGone(): boolean {
    if (!lstatSync(this.workspace, { throwIfNoEntry: false }))
      return !renamedBeside(this.workspace, this.owner.get()?.identity)
    return !this.isInPlace() && this.owner.get()?.identity !== identityAt(this.workspace)
  }

  /** A value that all sessions of the workspace share. */
  state<T>(name: string, version: number, initial: () => T, isWhole?: Shape): StateFile<T> {
    return new StateFile(join(this.folder, `${name}.json`), version, initial, isWhole)
  }

  sessionFolder(id: string): string {
    return join(this.folder, 'sessions', /^[a-z0-9][a-z0-9_-]{0,63}$/.test(id) ? id : folderName(id, id))
  }

  log(id: string): Journal<LogRecord> {
    const header = { ...LOG_FORMAT, id, workspace: this.workspace }
    return new Journal(join(this.sessionFolder(id), 'log.jsonl'), header, isLogRecord)
  }

  /** The ids of the sessions that have a log, the one last written to at the end. */
  sessions(): string[] {
    const parent = join(this.folder, 'sessions')
    if (!existsSync(parent)) return []
    return readdirSync(parent)
      .flatMap((name) => {
        const path = join(parent, name, 'log.jsonl')
        const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs
        if (written === undefined) return []
        const id = name.includes('.') ? new Journal(path, LOG_FORMAT).storedHeader()?.id : name
        return typeof id === 'string' ? [{ id, written }] : []
      })
      .sort((a, b) => a.written - b.written)
      .map(({ id }) => id)
  }
}

import { existsSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { caller } from '@belay/caller'
import { SetupError } from '@belay/errors'
import { realPath } from '@belay/paths'
import type { WorkspaceStore } from '@belay/session'

export const CONFIG_FILE = 'belay.yml'

export function userConfigFile(): string {
  const folder = caller().env.XDG_CONFIG_HOME
  return join(folder && isAbsolute(folder) ? folder : join(caller().home, '.config'), 'belay', CONFIG_FILE)
}

/** The real path of the workspace: `named`, else the nearest project folder at or above `cwd`, else `cwd`. */
export function findWorkspace(cwd: string, named?: string): string {
  if (named !== undefined) {
    const folder = realPath(resolve(cwd, named))
    if (existsSync(folder) && statSync(folder).isDirectory()) return folder
    throw new SetupError(`The workspace ${folder} is not a folder. Name one that exists.`)
  }
  const start = realPath(resolve(cwd))
  const home = realPath(caller().home)
  for (let folder = start; folder !== home && folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, CONFIG_FILE)) || existsSync(join(folder, '.git'))) return folder
  }
  return start
}

/** The id that `named` stands for: itself, the latest session for `last`, or a new one that sorts by time. */
export function findSession(store: WorkspaceStore, named?: string): string {
  if (named === undefined) {
    const time = new Date().toISOString().replace(/[-:]/g, '').replace('T', '-').slice(0, 15)
    return `${time}-${Math.random().toString(36).slice(2, 8).padEnd(6, '0')}`
  }
  if (named === '' || named.length > 256) throw new SetupError('A session id needs 1 to 256 characters.')
  const id = named === 'last' ? store.sessions().at(-1) : named
  if (id === undefined) throw new SetupError(`There is no last session: none has run in ${store.workspace} yet.`)
  return id
}

import { basename, dirname, join } from 'node:path'
import { daemonFolder } from '@belay/session'

/** macOS holds 104 bytes of a socket's path, and Linux 108. */
const MAX_SOCKET_PATH = 100

/** The files of one workspace's daemon. */
export interface Address {
  home: string
  workspace: string
  socket: string
  /** Names the process that listens. */
  pid: string
  log: string
  /** Held while a daemon is being started. */
  lock: string
  /** Says why the last one could not start. */
  failure: string
}

export function addressOf(home: string, workspace: string): Address {
  // FNV-1a, since loading `node:crypto` would add a tenth to a hook's time. A daemon declines any other workspace.
  let hash = 0xcbf29ce484222325n
  for (const byte of Buffer.from(workspace)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n)
  const name = join(daemonFolder(home), hash.toString(16))
  return {
    home,
    workspace,
    socket: `${name}.sock`,
    pid: `${name}.pid`,
    log: `${name}.log`,
    lock: `${name}.lock`,
    failure: `${name}.failed`,
  }
}

/** Gives `use` a path to the socket that is short enough, if need be from inside its folder. `use` must not wait. */
export function withShortPath<T>(socket: string, use: (path: string) => T): T {
  if (Buffer.byteLength(socket) <= MAX_SOCKET_PATH) return use(socket)
  const cwd = process.cwd()
  process.chdir(dirname(socket))
  try {
    return use(`./${basename(socket)}`)
  } finally {
    process.chdir(cwd)
  }
}

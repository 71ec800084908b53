import { credentialSockets, credentialStores } from '@belay/credentials'
import { readSettingsFile, realPath, tryLstat } from '@belay/paths'
import type { Plan } from './layout.ts'

export interface CredentialNeeds {
  /** The programs that were allowed to use the network. */
  online: readonly string[]
  /** The programs that may use a package registry. */
  installers: readonly string[]
  signing: boolean
}

/** The credentials on this machine that a command does not get, those that it gets, and those that it may change. */
export function credentials(
  { home, workspace }: { home: string; workspace: string },
  env: Readonly<Record<string, string | undefined>>,
  { online, installers, signing }: CredentialNeeds,
): Record<'hidden' | 'shown' | 'writable', string[]> & Required<Pick<Plan, 'redacted'>> {
  // A read-only mount does not stop a connection to a socket, so those are hidden too.
  const stores = [...credentialStores(env, home, workspace), ...credentialSockets(env)]
  const result = {
    hidden: [] as string[],
    shown: [] as string[],
    writable: [] as string[],
    redacted: new Map<string, string>(),
  }
  for (const { paths, users, writable, holding, signs, registry } of stores) {
    const present = paths.flatMap((path) => (path && tryLstat(path) ? realPath(path) : []))
    const needed =
      (signing && signs) || [...online, ...(registry ? installers : [])].some((program) => users.test(program))
    const closed = needed ? [] : present.filter((path) => !holding || holding.test(readSettingsFile(path)))
    result.hidden.push(...closed)
    if (needed) result[writable ? 'writable' : 'shown'].push(...present)
    for (const path of holding && registry ? closed : []) {
      const lines = readSettingsFile(path).split(/\r\n?|\n/)
      result.redacted.set(path, lines.filter((line) => !holding?.test(line)).join('\n'))
    }
  }
  return result
}

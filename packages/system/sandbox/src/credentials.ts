import { credentialSockets, credentialStores } from '@belay/credentials'
import { readSettingsFile, realPath, tryLstat } from '@belay/paths'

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
): Record<'hidden' | 'shown' | 'writable', string[]> {
  // A read-only mount does not stop a connection to a socket, so those are hidden too.
  const stores = [...credentialStores(env, home, workspace), ...credentialSockets(env)]
  const result = { hidden: [] as string[], shown: [] as string[], writable: [] as string[] }
  for (const { paths, users, writable, holding, signs, registry } of stores) {
    const present = paths.flatMap((path) => (path && tryLstat(path) ? realPath(path) : []))
    const needed =
      (signing && signs) || [...online, ...(registry ? installers : [])].some((program) => users.test(program))
    if (!needed) result.hidden.push(...present.filter((path) => !holding || holding.test(readSettingsFile(path))))
    else result[writable ? 'writable' : 'shown'].push(...present)
  }
  return result
}

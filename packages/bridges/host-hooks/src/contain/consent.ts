// Where the user has said `--auto`. That is kept in Belay's state, so that no file which a project brings can widen anything.
import { dirname, join } from 'node:path'
import { repositoryOf } from '@belay/git'
import { belayHome } from '@belay/session'
import { StateFile } from '@belay/state'

export interface Consent {
  wrapper: string
  /** The shell prefix that the wrapper has replaced in the host's settings. */
  prefix?: string
  /** `install` has switched the host's sandbox off. `null` means that the file had no such setting. */
  sandbox?: boolean | null
}

/** The key for every project. Any other is a workspace. */
export const EVERYWHERE = 'user'

/** `false` makes a workspace an exception. */
type Consents = Record<string, Consent | false | undefined>

export function consents(host: string): StateFile<Consents> {
  return new StateFile<Consents>(join(belayHome(), 'hosts', host, 'auto.json'), 1, () => ({}))
}

/** A linked worktree goes by its main checkout. */
export function consentFor(host: string, workspace: string): Consent | undefined {
  const all = consents(host).get()
  if (Object.keys(all).length === 0) return undefined
  const main = (): string => dirname(repositoryOf(workspace)?.commonDir ?? '')
  return (all[workspace] ?? all[main()] ?? all[EVERYWHERE]) || undefined
}

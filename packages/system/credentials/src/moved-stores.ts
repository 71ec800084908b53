import { statSync } from 'node:fs'
import { delimiter, isAbsolute, posix, resolve } from 'node:path'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import { isWithin } from '@belay/paths'

/** The variables that move a tool's credentials, each with the path in the home folder that it stands in for. */
const MOVES = {
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
  CLAUDE_CONFIG_DIR: '.claude',
  CODEX_HOME: '.codex',
  GEMINI_CLI_HOME: '.gemini/..',
  GNUPGHOME: '.gnupg',
  PASSWORD_STORE_DIR: '.password-store',
  GH_CONFIG_DIR: '.config/gh',
  CARGO_HOME: '.cargo',
  DOCKER_CONFIG: '.docker',
  CLOUDSDK_CONFIG: '.config/gcloud',
  AZURE_CONFIG_DIR: '.azure',
  AWS_SHARED_CREDENTIALS_FILE: '.aws',
  KUBECONFIG: '.kube',
  NPM_CONFIG_USERCONFIG: '.npmrc',
}

export const MOVING_VARIABLES = Object.keys(MOVES)

/** Where `env` has moved any of these credential stores, given their usual paths in the home folder. */
export function movedStores(stores: readonly string[], env: NodeJS.ProcessEnv, workspace: string): string[] {
  const places = Object.entries(MOVES).flatMap(([variable, usual]) => {
    const roots = env[variable]?.split(delimiter).filter(isAbsolute)
    if (!roots) return []
    const moved = stores.filter((store) => `${store}/`.startsWith(`${usual.replace('/..', '')}/`))
    return roots.flatMap((root) => moved.map((store) => resolve(root, posix.relative(`/${usual}`, `/${store}`))))
  })
  // A folder that holds the user's work is more than a store.
  return places.filter(
    (place) => !isDevice(place) && ![workspace, caller().home, caller().tmpdir].some((other) => isWithin(place, other)),
  )
}

/** Pointing a variable at `/dev/null` turns its store off. */
function isDevice(path: string): boolean {
  return attempt(() => statSync(path).isCharacterDevice()) ?? false
}

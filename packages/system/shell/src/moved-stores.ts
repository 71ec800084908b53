import { isAbsolute, join } from 'node:path'

/** The variables that move a tool's credentials, each with the path in the home folder that it stands in for. */
const MOVES = {
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
  CLAUDE_CONFIG_DIR: '.claude',
  CODEX_HOME: '.codex',
  GEMINI_CLI_HOME: '.gemini',
  GNUPGHOME: '.gnupg',
  PASSWORD_STORE_DIR: '.password-store',
  GH_CONFIG_DIR: '.config/gh',
  CARGO_HOME: '.cargo',
  DOCKER_CONFIG: '.docker',
  CLOUDSDK_CONFIG: '.config/gcloud',
  AZURE_CONFIG_DIR: '.azure',
  AWS_SHARED_CREDENTIALS_FILE: '.aws',
}

/** Where `env` has moved any of these credential stores, given their usual paths in the home folder. */
export function movedStores(stores: readonly string[], env: NodeJS.ProcessEnv): string[] {
  return Object.entries(MOVES).flatMap(([variable, usual]) => {
    const place = env[variable]
    if (!place || !isAbsolute(place)) return []
    const moved = stores.filter((store) => `${store}/`.startsWith(`${usual}/`))
    // Gemini CLI's stands in for the folder above.
    return moved.map((store) => join(place, variable === 'GEMINI_CLI_HOME' ? store : store.slice(usual.length)))
  })
}

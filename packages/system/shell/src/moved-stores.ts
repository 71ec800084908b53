import { isAbsolute, join } from 'node:path'

/** The variables that move a tool's credentials, each with the path in the home folder that it stands in for. */
const MOVES = {
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
  CLAUDE_CONFIG_DIR: '.claude',
  CODEX_HOME: '.codex',
  GNUPGHOME: '.gnupg',
  PASSWORD_STORE_DIR: '.password-store',
  GH_CONFIG_DIR: '.config/gh',
  CARGO_HOME: '.cargo',
  DOCKER_CONFIG: '.docker',
  CLOUDSDK_CONFIG: '.config/gcloud',
  AZURE_CONFIG_DIR: '.azure',
  AWS_SHARED_CREDENTIALS_FILE: '.aws',
}

/** Everywhere that a credential store may be, given its usual path in the home folder. */
export function placesOfStore(store: string, home: string, env: NodeJS.ProcessEnv): string[] {
  const moved = Object.entries(MOVES).flatMap(([variable, usual]) => {
    const place = env[variable]
    return place && `${store}/`.startsWith(`${usual}/`) ? join(place, store.slice(usual.length)) : []
  })
  // This one stands in for the home folder itself.
  if (env.GEMINI_CLI_HOME && store.startsWith('.gemini/')) moved.push(join(env.GEMINI_CLI_HOME, store))
  return [join(home, store), ...moved.filter(isAbsolute)]
}

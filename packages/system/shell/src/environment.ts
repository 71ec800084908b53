import { isSecretVariable } from '@belay/credentials'

/** They would make bash do what the text of a command does not say. */
const ALTERS_BASH = /^(BASH_ENV|BASH_FUNC_.*|BASHOPTS|SHELLOPTS|CDPATH|GLOBIGNORE|OLDPWD)$/
/** Without its proxy a command reaches nothing, so these stay even when they hold a password. */
const PROXY = /_PROXY$/i

/** Nobody sits at a command's terminal, so nothing may wait for a key. */
const UNATTENDED = {
  TERM: 'dumb',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  MANPAGER: 'cat',
  EDITOR: 'true',
  VISUAL: 'true',
  GIT_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  GCM_INTERACTIVE: 'never',
  SSH_ASKPASS_REQUIRE: 'never',
  DEBIAN_FRONTEND: 'noninteractive',
}

/** What commands get of the environment `own`. The variables named in `pass` stay whatever they hold. */
export function commandEnvironment(own: NodeJS.ProcessEnv, pass: readonly string[]): Record<string, string> {
  const env: Record<string, string> = { ...UNATTENDED }
  for (const [name, value] of Object.entries(own)) {
    if (value === undefined) continue
    const withheld =
      name in UNATTENDED || ALTERS_BASH.test(name) || (isSecretVariable(name, value) && !PROXY.test(name))
    if (!withheld || pass.includes(name)) env[name] = value
  }
  return env
}

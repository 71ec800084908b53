import { isSecretVariable } from '@belay/credentials'

/** These variables would make bash do things that the command's text does not show. */
const ALTERS_BASH = /^(BASH_ENV|BASH_FUNC_.*|BASHOPTS|SHELLOPTS|CDPATH|GLOBIGNORE|OLDPWD)$/
/** Commands need the proxy to reach the network, so these are kept even when they contain a password. */
const PROXY = /_PROXY$/i

/** Commands have no terminal, so no pager, editor or prompt may wait for input. */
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

/** Filters the environment `own` for commands. The variables named in `pass` are always kept. */
export function commandEnvironment(
  own: NodeJS.ProcessEnv,
  pass: readonly string[],
  isAttended = false,
): Record<string, string> {
  const fixed = isAttended ? {} : UNATTENDED
  const env: Record<string, string> = { ...fixed }
  for (const [name, value] of Object.entries(own)) {
    if (value === undefined) continue
    const withheld = name in fixed || ALTERS_BASH.test(name) || (isSecretVariable(name, value) && !PROXY.test(name))
    if (!withheld || pass.includes(name)) env[name] = value
  }
  return env
}

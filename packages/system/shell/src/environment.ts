const SECRET_WORD = /(^|_)(API_?KEY|KEY|PAT|PASS|PASSPHRASE|CREDENTIAL|COOKIE|JWT|DSN|WEBHOOK)S?(_|$)/
const SECRET_ENDING = /(PASSWORD|PASSWD|SECRET|TOKEN)S?(_|$)|._(PWD|AUTH)$/
/** Names that only sound secret: they hold a setting, or say where a secret is kept. */
const ONLY_A_SETTING =
  /_(FILE|PATH|DIR|HOME|TIMEOUT|ENABLED)$|^(MAX|NUM)_|_MAX_|(^|_)PUBLIC_KEY|^GIT_CONFIG_KEY_\d+$|^GOOGLE_APPLICATION_CREDENTIALS$/
const URL_WITH_PASSWORD = /:\/\/[^\s/:@]*:[^\s/@]+@/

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

/** Whether an environment variable holds a secret, by its name or by a password inside a URL. */
export function isSecretVariable(name: string, value = ''): boolean {
  if (value.includes('@') && URL_WITH_PASSWORD.test(value)) return true
  const upper = name.toUpperCase()
  return (SECRET_WORD.test(upper) || SECRET_ENDING.test(upper)) && !ONLY_A_SETTING.test(upper)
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

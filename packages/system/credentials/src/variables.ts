const SECRET_WORD = /(^|_)(API_?KEY|KEY|PAT|PASS|PASSPHRASE|CREDENTIAL|COOKIE|JWT|DSN|WEBHOOK)S?(_|$)/
const SECRET_ENDING = /(PASSWORD|PASSWD|SECRET|TOKEN)S?(_|$)|._(PWD|AUTH)$/
/** Names that only sound secret: they hold a setting, or say where a secret is kept. */
const ONLY_A_SETTING =
  /_(FILE|PATH|DIR|HOME|TIMEOUT|ENABLED)$|^(MAX|NUM)_|_MAX_|(^|_)PUBLIC_KEY|^GIT_CONFIG_KEY_\d+$|^GOOGLE_APPLICATION_CREDENTIALS$/
const URL_WITH_PASSWORD = /:\/\/[^\s/:@]*:[^\s/@]+@/

/** Whether an environment variable holds a secret, by its name or by a password inside a URL. */
export function isSecretVariable(name: string, value = ''): boolean {
  if (value.includes('@') && URL_WITH_PASSWORD.test(value)) return true
  const upper = name.toUpperCase()
  return (SECRET_WORD.test(upper) || SECRET_ENDING.test(upper)) && !ONLY_A_SETTING.test(upper)
}

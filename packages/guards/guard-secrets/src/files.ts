// Which paths hold secrets.

import { readFileSync, statSync } from 'node:fs'
import { basename, sep } from 'node:path'
import { caller } from '@belay/caller'
import { credentialStores } from '@belay/credentials'
import { attempt } from '@belay/errors'
import { realPath, tryLstat } from '@belay/paths'
import { decodeText } from '@belay/workspace'

const ENV_FILE = /^\.env($|[.-])|\.env$|^\.envrc$|^\.dev\.vars$/i
const TEMPLATE = /(^|[._-])(example|sample|template|tmpl|dist|defaults?|schema)($|[._-])|\.([cm]?[jt]s|md)$/i
const KEY_FILE = /^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|^ssh_host_\w+_key$|\.(p12|pfx|jks|keystore|ppk|kdbx)$/i
const MAYBE_KEY_FILE = /\.(pem|key|asc)$/i
const STORE_FILE = /^([._]netrc|\.pgpass|\.pypirc|\.git-credentials|\.vault-token|\.my\.cnf|\.htpasswd)$/i
const SYSTEM_FILE = /^\/proc\/.*\/environ$|^\/etc\/g?shadow-?$/

/** Names that may or may not hold a secret, with what it looks like when they do. */
const BY_CONTENT: [name: RegExp, content: RegExp, what: string][] = [
  [MAYBE_KEY_FILE, /PRIVATE KEY|^[\w+/=-]{16,}\s*$/, 'a private key'],
  [/^\.(npmrc|yarnrc(\.yml)?)$/, /(_auth(Token)?|_password|npmAuthToken)\s*[=:]\s*["']?[^\s$"']/, 'a credential store'],
  [
    /(credentials|service[-_]?account|secret|key).*\.json$/i,
    /"(private_key|client_secret|refresh_token)"\s*:\s*"[^"]/,
    'a credential store',
  ],
]

const MAX_SNIFFED = 256 * 1024

/** The text of a small file. Nothing if it is anything else, or cannot be read. */
export function smallText(path: string): string | undefined {
  const stats = attempt(() => statSync(path))
  return stats?.isFile() && stats.size <= MAX_SNIFFED ? attempt(() => decodeText(readFileSync(path))) : undefined
}

export function isEnvFile(name: string): boolean {
  return ENV_FILE.test(name) && !TEMPLATE.test(name)
}

export function isKeyFile(name: string): boolean {
  return KEY_FILE.test(name) || MAYBE_KEY_FILE.test(name)
}

/** Whether a file of this name can be a secret one, wherever it is. */
export function mayBeSecret(name: string): boolean {
  return (
    isEnvFile(name) || isKeyFile(name) || STORE_FILE.test(name) || BY_CONTENT.some(([pattern]) => pattern.test(name))
  )
}

/** The credential stores of this user, by the names that lead to them and by their real ones. */
export function storePaths(home: string, workspace: string): string[] {
  // A store that is a settings file as well is judged by its content.
  const paths = (folder: string): string[] =>
    credentialStores(caller().env, folder, workspace).flatMap(({ paths, holding }) => (holding ? [] : paths))
  const named = paths(home)
  return [...new Set([...named, ...paths(realPath(home)), ...named.filter(tryLstat).map((path) => realPath(path))])]
}

/** What kind of secret the absolute `path` is, in words, if it is one. */
export function secretAt(path: string, stores: readonly string[]): string | undefined {
  const name = basename(path)
  if (name.endsWith('.pub')) return undefined
  const inStore = stores.some((store) => path.startsWith(store) && (path === store || path[store.length] === sep))
  if (KEY_FILE.test(name)) return 'a private key'
  if (inStore || STORE_FILE.test(name) || SYSTEM_FILE.test(path)) return 'a credential store'
  // A folder named `.env` is a Python environment.
  if (isEnvFile(name)) return isFolder(path) ? undefined : 'a file of secret settings'

  const [, content, what] = BY_CONTENT.find(([pattern]) => pattern.test(name)) ?? []
  const text = content && smallText(path)
  // A key file that cannot be looked into is taken at its name.
  if (text === undefined) return what === 'a private key' && !isFolder(path) ? what : undefined
  return content?.test(text) ? what : undefined
}

export function isFolder(path: string): boolean {
  return attempt(() => statSync(path).isDirectory()) ?? false
}

// Where a provider's server is and which key it gets, from the environment.
import { SetupError } from '@belay/errors'
import { fetchFor, httpsProxy } from './post.ts'

export interface Server {
  url: string
  apiKey: string | undefined
  fetch: typeof fetch
  /** How messages name it, and the variables that a person would check when it fails. */
  host: string
  keyVariable: string
  urlVariable: string
  stallSeconds: number
}

export interface Defaults extends Pick<Server, 'url' | 'keyVariable' | 'urlVariable'> {
  needsKey: 'always' | 'unless custom' | 'never'
  /** Makes an address of what the variable holds. */
  complete?(value: string): string
}

export function serverOf(
  { keyVariable, urlVariable, needsKey, complete, ...defaults }: Defaults,
  stallSeconds: number,
): Server {
  const value = process.env[urlVariable]?.trim()
  const url = (value ? (complete?.(value) ?? value) : defaults.url).replace(/\/+$/, '')
  const base = URL.canParse(url) ? new URL(url) : undefined
  if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password)
    throw new SetupError(
      `${urlVariable} must be an address that starts with http:// or https:// and holds no password.`,
    )

  const apiKey = process.env[keyVariable]?.trim() || undefined
  // The library's own error for an invalid header character would quote the key.
  if (apiKey && /[^ -~]/.test(apiKey))
    throw new SetupError(`${keyVariable} holds a line break or another character that no key has. Export it again.`)
  if (!apiKey && (needsKey === 'always' || (needsKey === 'unless custom' && !value))) {
    const otherwise = needsKey === 'always' ? 'then run again' : `or set ${urlVariable} to a server that needs none`
    throw new SetupError(`${keyVariable} is not set. Export your key under that name, ${otherwise}.`)
  }

  const proxy = base.protocol === 'https:' && httpsProxy()
  const host = proxy ? `${base.host} (HTTPS_PROXY is ${proxy.host})` : base.host
  return { url, apiKey, fetch: fetchFor(base, stallSeconds), host, keyVariable, urlVariable, stallSeconds }
}

import { SetupError } from '@belay/errors'
import { EnvHttpProxyAgent, fetch, Pool, type RequestInit } from 'undici'
import { ModelError } from './model.ts'

/** The proxy for HTTPS. Plain HTTP is for servers nearby, and always goes direct. */
export function httpsProxy(): URL | undefined {
  const value = (process.env.https_proxy || process.env.HTTPS_PROXY)?.trim()
  if (!value) return undefined
  const address = value.includes('://') ? value : `http://${value}`
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address)
  // The value is not quoted, as it may hold a password.
  throw new SetupError('HTTPS_PROXY must be an address that starts with http:// or https://. Correct it, or unset it.')
}

/** Any byte, a keep-alive comment too, ends a silence. Redirects are not followed, so a key goes only to the configured address. */
export function fetchFor(base: URL, stallSeconds: number): typeof globalThis.fetch {
  const limits = { headersTimeout: stallSeconds * 1000, bodyTimeout: stallSeconds * 1000 }
  const dispatcher = new EnvHttpProxyAgent({
    ...limits,
    httpProxy: '',
    httpsProxy: (base.protocol === 'https:' && httpsProxy()?.href) || '',
    noProxy: process.env.no_proxy || process.env.NO_PROXY || '',
    clientFactory: (origin, options) => new Pool(origin, { ...options, ...limits }),
  })
  return async (address, init) => {
    const response = await fetch(String(address), { ...(init as RequestInit), dispatcher, redirect: 'manual' })
    if (response.status < 300 || response.status >= 400) return response as Response
    await response.body?.cancel()
    throw new ModelError(
      `${base.host} redirects to ${response.headers.get('location')}. Set the base URL to match.`,
      'fatal',
    )
  }
}

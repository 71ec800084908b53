import type { APICallError } from '@ai-sdk/provider'
import { errorCode } from '@belay/errors'
import { isObject } from '@belay/tools'
import { ModelError } from './model.ts'
import type { Server } from './server.ts'

/** Servers share no error code for a context overflow, so it is recognised by its wording. */
const OVERFLOW =
  /prompt is too long|input is too long|context[ _](length|window|size|limit)|maximum prompt length|input token count.*exceeds|request_too_large/i
/** A rate limit that one request exceeds by itself, so that no wait can help. */
const EXCEEDS_RATE_LIMIT = /request too large for/i
const NO_QUOTA = /insufficient_quota/
const BAD_REQUEST = /invalid_request_error|authentication_error|permission_error/

/** Classifies an error by whether a retry can help, and quotes the provider's message. */
export function toModelError(error: unknown, { host, keyVariable, urlVariable, stallSeconds }: Server): ModelError {
  if (error instanceof ModelError) return error
  // The Responses API wraps an error of the stream in an event.
  const apiError: Partial<APICallError> = isObject(error)
    ? isObject(error.error)
      ? error.error
      : error
    : { message: String(error) }
  const code = causeCode(error)
  if (/^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(code ?? ''))
    return new ModelError(`${host} sent nothing for ${stallSeconds} s.`, 'transient')
  const [, ofProxy] = /^Proxy response \((\d+)\)/.exec(rootCause(error)) ?? []
  const { statusCode: status = Number(ofProxy ?? 200), responseBody, responseHeaders } = apiError
  const own = ofProxy
    ? 'the proxy refused the connection'
    : (!apiError.data && status >= 300 && responseBody?.trim()) || apiError.message
  const upstream = upstreamError(apiError.data ?? { error })
  const reason = upstream && !own?.includes(upstream) ? `${own}: ${upstream}` : own || 'no reason given'
  const summary = reason.replace(/\s+/g, ' ').slice(0, 600).replace(/\.$/, '')
  const details = `${reason} ${responseBody ?? (error instanceof Error ? '' : JSON.stringify(error))}`

  if (status === 413 || (status === 429 ? EXCEEDS_RATE_LIMIT : OVERFLOW).test(details)) {
    return new ModelError(`The request is too long for the model: ${summary}.`, 'overflow')
  }
  if (status < 300) {
    if (code && /CERT|UNABLE_TO_VERIFY/.test(code)) {
      const advice = `Check ${urlVariable}; NODE_EXTRA_CA_CERTS adds an authority of your own.`
      return new ModelError(`The certificate of ${host} is not trusted (${code}). ${advice}`, 'fatal')
    }
    const message =
      apiError.url && !apiError.statusCode
        ? `${host} cannot be reached (${code ?? summary}). Check the network and ${urlVariable}.`
        : `The reply from ${host} broke off: ${code ?? summary}.`
    return new ModelError(message, BAD_REQUEST.test(details) || NO_QUOTA.test(details) ? 'fatal' : 'transient')
  }
  const settingsToCheck: Record<number, string> = {
    401: keyVariable,
    404: `the model's name and ${urlVariable}`,
    407: 'the user name and password in HTTPS_PROXY',
  }
  const advice = settingsToCheck[status] ? ` Check ${settingsToCheck[status]}.` : ''
  const retryable = (status >= 500 || [408, 409, 429].includes(status)) && !NO_QUOTA.test(details)
  const message = `${host} answered ${status}: ${summary}.${advice}`
  return new ModelError(message, retryable ? 'transient' : 'fatal', retryAfter(responseHeaders))
}

/** OpenRouter passes on what the model's own provider has said. */
function upstreamError(body: unknown): string | undefined {
  const { raw } = Object(Object(Object(body).error).metadata)
  return typeof raw === 'string' ? raw : JSON.stringify(raw)
}

function rootCause(error: unknown): string {
  return error instanceof Error ? rootCause(error.cause) || error.message : ''
}

function causeCode(error: unknown): string | undefined {
  return error instanceof Error ? (errorCode(error) ?? causeCode(error.cause)) : undefined
}

/** `retry-after` holds seconds or a date. */
function retryAfter(headers: Record<string, string> = {}): number | undefined {
  const after = headers['retry-after'] ?? ''
  const wait = [
    Number.parseFloat(headers['retry-after-ms'] ?? ''),
    after ? Number(after) * 1000 : Number.NaN,
    Date.parse(after) - Date.now(),
  ].find(Number.isFinite)
  return wait === undefined ? undefined : Math.max(wait, 0)
}

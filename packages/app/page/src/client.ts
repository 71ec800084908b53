// Calls the API. The token stays in memory: for a reload, the tab keeps a code that works once.
import type { Admission, Method, Replies, Requests } from '@belay/web/api'

/** The server has answered, and will answer the same again. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message)
  }
}

let token = ''

async function post<Reply>(path: string, body: string, signal?: AbortSignal): Promise<Reply> {
  const response = await fetch(path, { method: 'POST', headers: { authorization: `Bearer ${token}` }, body, signal })
  const reply = await response.json()
  if (!response.ok) throw new Refusal(reply.error, response.status)
  return reply
}

export function call<Name extends Method>(
  method: Name,
  request: Requests[Name],
  signal?: AbortSignal,
): Promise<Replies[Name]> {
  return post(`/api/${method}`, JSON.stringify(request), signal)
}

async function redeem(code: string | null): Promise<boolean> {
  const reply = code && (await post<Admission>('/token', code).catch(() => undefined))
  if (!reply) return false
  token = reply.token
  sessionStorage.setItem('code', reply.code)
  return true
}

/** Gets the token for the address's code, for this tab's, or from another tab. `onLater` is called if it comes after that. */
export async function signIn(onLater: () => void): Promise<void> {
  const tabs = new BroadcastChannel('token')
  async function fromAddress(): Promise<boolean> {
    const code = new URLSearchParams(location.hash.slice(1)).get('code')
    history.replaceState(null, '', location.pathname + location.search)
    const isValid = await redeem(code)
    if (isValid) tabs.postMessage(token)
    return isValid
  }
  // An empty message asks for the token.
  tabs.onmessage = async ({ data }: MessageEvent<string>) => {
    if (!data && token) tabs.postMessage(token)
    else if (data !== token && (await redeem(data))) onLater()
  }
  addEventListener('hashchange', async () => (await fromAddress()) && onLater())
  if (!(await fromAddress()) && !(await redeem(sessionStorage.getItem('code')))) tabs.postMessage('')
}

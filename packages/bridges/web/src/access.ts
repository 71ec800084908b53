// Who may use the API. The page can undo and approve, and any program or website can reach a port on loopback.
import { randomBytes, timingSafeEqual } from 'node:crypto'
import type { Socket } from 'node:net'
import { variableOfClient } from '@belay/network'
import { CONFINED_VARIABLE } from '@belay/sandbox'
import type { MiddlewareHandler } from 'hono'
import type { Admission } from './api.ts'

const MAX_TABS = 100

const secret = (): string => randomBytes(32).toString('base64url')

function isSame(given: string, known: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(known)]
  return a.length === b.length && timingSafeEqual(a, b)
}

/** The token lives in memory, here and in the page. An address, or a tab that reloads, has only a code that buys it once. */
export class Access {
  private readonly token = secret()
  private ofAddress = secret()
  private ofTabs: string[] = []

  /** The code of an earlier address stops working. */
  newCode(): string {
    this.ofAddress = secret()
    return this.ofAddress
  }

  /** A tab that has been given the token by another sends that in place of a code. */
  redeem(given: string): Admission | undefined {
    if (![this.token, this.ofAddress, ...this.ofTabs].some((known) => isSame(given, known))) return undefined
    if (given === this.ofAddress) this.newCode()
    const code = secret()
    this.ofTabs = [...this.ofTabs.filter((known) => known !== given), code].slice(-MAX_TABS)
    return { token: this.token, code }
  }

  readonly needsToken: MiddlewareHandler = async (c, next) =>
    isSame(c.req.header('authorization') ?? '', `Bearer ${this.token}`)
      ? next()
      : c.json({ error: 'This page has no valid token. Open the address that `belay review` prints.' }, 401)
}

/** Refuses a name that merely resolves to this machine, and a page of any other origin, such as a dev server's. */
export function sameOrigin(port: number): MiddlewareHandler {
  return async (c, next) => {
    const [host = '', origin] = [c.req.header('host'), c.req.header('origin')]
    const isOwn = ['127.0.0.1', 'localhost'].some((name) => host === `${name}:${port}`)
    return isOwn && (origin === undefined || origin === `http://${host}`)
      ? next()
      : c.json({ error: 'The request comes from another site.' }, 403)
  }
}

/** A command that was given the whole network is on this machine's loopback, where no relay can stop it. */
export function isFromSandbox({ remotePort = 0, localPort = 0 }: Socket): boolean {
  if (process.platform !== 'linux') return false
  const confinedTo = variableOfClient(process.pid, remotePort, localPort, CONFINED_VARIABLE)
  return confinedTo !== undefined && confinedTo !== process.env[CONFINED_VARIABLE]
}

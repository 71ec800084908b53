import { statSync } from 'node:fs'
import { connect } from 'node:net'
import { dirname } from 'node:path'
import { attempt } from '@belay/errors'
import { withShortPath } from './address.ts'
import { PROTOCOL, type Reply, type Request } from './protocol.ts'

/** A server that sends nothing for this long is stuck. */
export const SILENCE_MS = 8000
const NEWLINE = 0x0a

/** A reply, or why there is none. */
export type Outcome =
  | Reply
  /** Nothing listens, or the server went away before it took the request. */
  | { type: 'absent' }
  /** The server ended, fell `silent` or ran out of time. If it had `taken` the request, some of the work may be done. */
  | { type: 'lost'; taken: boolean; silent: boolean }

/** Unlike the time of day, this stands still while the machine sleeps. */
const now = (): number => process.uptime() * 1000

/** Sends one request. It never throws, and waits at most `limitMs`. */
export function exchange(path: string, request: Request, limitMs = Infinity): Promise<Outcome> {
  return new Promise<Outcome>((resolve) => {
    // A request may hold the caller's whole environment, so it goes only to a folder of the caller's own.
    const folder = statSync(dirname(path), { throwIfNoEntry: false })
    if (!folder || folder.uid !== process.getuid?.()) return resolve({ type: 'absent' })

    const chunks: Buffer[] = []
    const buffer = Buffer.allocUnsafe(64 * 1024)
    const callback = (length: number): boolean => {
      chunks.push(Buffer.from(buffer.subarray(0, length)))
      heard = now()
      // A heartbeat is an empty line, so any other line is the reply.
      if (length > 1 && buffer[length - 1] === NEWLINE && buffer[length - 2] !== NEWLINE)
        resolve(parseReply(Buffer.concat(chunks)))
      return true
    }
    const socket = withShortPath(path, (short) => connect({ path: short, onread: { buffer, callback } }))
    let heard = now()
    const deadline = heard + limitMs
    const end = (outcome: Outcome): void => {
      clearInterval(timer)
      socket.destroy()
      resolve(outcome)
    }
    const timer = setInterval(() => {
      const silence = now() - heard
      if (silence > SILENCE_MS || now() > deadline)
        end({ type: 'lost', taken: chunks.length > 0, silent: silence > SILENCE_MS / 2 })
    }, 250)
    // A close follows every error.
    socket.on('error', () => {})
    socket.on('close', () => end(chunks.length === 0 ? { type: 'absent' } : parseReply(Buffer.concat(chunks))))
    socket.write(`${JSON.stringify({ version: PROTOCOL, ...request })}\n`)
  }).catch(() => ({ type: 'absent' }))
}

function parseReply(bytes: Buffer): Outcome {
  return attempt(() => JSON.parse(bytes.toString())) ?? { type: 'lost', taken: true, silent: false }
}

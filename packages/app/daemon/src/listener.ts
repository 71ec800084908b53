import { once } from 'node:events'
import { chmodSync, renameSync, rmSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { dirname } from 'node:path'
import { errorMessage } from '@belay/errors'
import { tryLstat } from '@belay/paths'
import { makeFolder } from '@belay/state'
import { withShortPath } from './address.ts'
import { HEARTBEAT_MS, MAX_REQUEST_MB, parseRequest, type Reply, type Request } from './protocol.ts'

const REQUEST_TIMEOUT_MS = 10_000
const NEWLINE = 0x0a

/** `signal` aborts if the client goes away. */
export type Handler = (request: Request, signal: AbortSignal) => Promise<Reply>

export interface Listener {
  /** Whether the socket's path still leads here. */
  isReachable(): boolean
  /** Takes no more requests, and returns once those that it has taken are answered. */
  close(): Promise<void>
}

/** Serves requests on a Unix socket that only its owner can reach. It takes the place of any that is there. */
export async function listen(path: string, handle: Handler): Promise<Listener> {
  makeFolder(dirname(path))
  chmodSync(dirname(path), 0o700)
  const working = new Set<Promise<void>>()
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    const work = serve(socket, handle).finally(() => working.delete(work))
    working.add(work)
  })
  // Closing a server removes the path that it was bound to, which by then may be its successor's.
  const draft = `${path}.${process.pid}`
  rmSync(draft, { force: true })
  await once(
    withShortPath(draft, (short) => server.listen(short)),
    'listening',
  )
  chmodSync(draft, 0o600)
  const inode = tryLstat(draft)?.ino
  renameSync(draft, path)

  const isReachable = (): boolean => tryLstat(path)?.ino === inode
  return {
    isReachable,
    async close() {
      if (isReachable()) rmSync(path, { force: true })
      server.close()
      await Promise.all(working)
    },
  }
}

async function serve(socket: Socket, handle: Handler): Promise<void> {
  const gone = new AbortController()
  socket.on('error', () => {}).on('close', () => gone.abort())
  let heartbeat: NodeJS.Timeout | undefined
  const reply = await readLine(socket)
    .then(parseRequest)
    .then(
      (request) => {
        socket.write('\n')
        heartbeat = setInterval(() => socket.write('\n'), HEARTBEAT_MS)
        return handle(request, gone.signal)
      },
      (error) => Promise.reject(new Error(`The request is not valid: ${errorMessage(error)}.`)),
    )
    .catch((error): Reply => ({ type: 'refused', reason: errorMessage(error) }))
  clearInterval(heartbeat)
  // A client that is still sending would lose the reply to a reset, so it gets time to read it and hang up.
  socket.end(`${JSON.stringify(reply)}\n`)
  const timer = setTimeout(() => socket.destroy(), REQUEST_TIMEOUT_MS)
  if (!gone.signal.aborted) await once(gone.signal, 'abort')
  clearTimeout(timer)
}

function readLine(socket: Socket): Promise<string> {
  let timer: NodeJS.Timeout
  return new Promise<string>((resolve, reject) => {
    const chunks: Buffer[] = []
    let size = 0
    timer = setTimeout(reject, REQUEST_TIMEOUT_MS, new Error(`it took over ${REQUEST_TIMEOUT_MS / 1000} s to arrive`))
    socket.on('end', () => reject(new Error('it does not end in a line break')))
    socket.on('close', () => reject(new Error('it was cut off')))
    socket.on('data', (chunk: Buffer) => {
      size += chunk.length
      if (size > MAX_REQUEST_MB * 2 ** 20) return reject(new Error(`it is over ${MAX_REQUEST_MB} MB`))
      chunks.push(chunk)
      if (chunk.includes(NEWLINE)) resolve(Buffer.concat(chunks).toString())
    })
  }).finally(() => {
    clearTimeout(timer)
    socket.removeAllListeners('data')
  })
}

import { type Readable, Writable } from 'node:stream'
import { unlessAborted } from '@belay/hooks'
import type { Transport } from '@modelcontextprotocol/server'
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio'
import { MAX_MESSAGE_BYTES } from './wire.ts'

export interface Stdio {
  stdin: Readable
  stdout: Writable
  stderr: Writable
  /** Ends the service. */
  signal: AbortSignal
}

export interface RunningServer {
  /** Settles once the transport has closed and all that the client started has ended. */
  ended: Promise<void>
}

/** Runs `serve` with stdout reserved for the protocol: whatever else is printed there goes to stderr. */
export async function overStdio(io: Stdio, serve: (transport: Transport) => Promise<RunningServer>): Promise<void> {
  const { stdin, stdout, stderr, signal } = io
  const { write } = stdout
  const protocol = new Writable({
    decodeStrings: false,
    write: (chunk, encoding, done) => void write.call(stdout, chunk, encoding, done),
  })
  stdout.write = stderr.write.bind(stderr)
  try {
    const transport = new StdioServerTransport(stdin, protocol, { maxBufferSize: MAX_MESSAGE_BYTES })
    const { ended } = await serve(transport)
    await unlessAborted(ended, signal, undefined)
    await transport.close()
    await ended
  } finally {
    stdout.write = write
  }
}

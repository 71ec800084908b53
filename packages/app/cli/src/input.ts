import { readSync } from 'node:fs'
import { attempt } from '@belay/errors'

/** A host's event may hold a whole file twice, or an image. */
export const MAX_INPUT_MB = 64

/** All of a stream, after the `start` that has been read already. Undefined if that is over the limit. */
export function readInput(stream: NodeJS.ReadableStream, start: Buffer = Buffer.alloc(0)): Promise<Buffer | undefined> {
  const chunks = [start]
  let size = start.length
  const fits = (): boolean => size <= MAX_INPUT_MB * 2 ** 20
  return new Promise((resolve, reject) => {
    // It is read to its end all the same: a host whose write fails may not look at the answer.
    stream.on('data', (chunk: Buffer | string) => {
      size += chunk.length
      if (fits()) chunks.push(Buffer.from(chunk))
    })
    stream.on('error', reject).on('end', () => resolve(fits() ? Buffer.concat(chunks) : undefined))
  })
}

/** `readInput` for standard input. Most events have arrived whole, and reading those directly saves a tenth of a hook's time. */
export async function readStdin(): Promise<Buffer | undefined> {
  // Making the stream puts a pipe into non-blocking mode, so a read fails instead of waiting.
  const { stdin } = process
  const start = Buffer.allocUnsafe(64 * 1024)
  for (let size = 0; ; ) {
    const length = size < start.length ? attempt(() => readSync(0, start, size, start.length - size, null)) : undefined
    if (length === 0) return start.subarray(0, size)
    if (length === undefined) return readInput(stdin, start.subarray(0, size))
    size += length
  }
}

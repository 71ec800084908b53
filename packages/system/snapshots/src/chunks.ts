// Content-defined chunking with a gear hash, as in FastCDC. Where a chunk ends depends on the last few bytes alone, so an
// insertion changes the chunk that it falls in, and leaves the later ones as they were.
import type { FileHandle } from 'node:fs/promises'

const MIN_SIZE = 48 * 1024
const MAX_SIZE = 256 * 1024
/** A chunk ends where these 14 bits of the hash are zero, which makes the average about 64 KB. */
const MASK = -1 << 18
const READ_SIZE = 2 * 1024 * 1024

/** A fixed random number for each byte, by xorshift. Other numbers would be as good, but would share no chunk with these. */
let seed = 1
const GEAR = Int32Array.from({ length: 256 }, () => {
  seed ^= seed << 13
  seed ^= seed >>> 17
  seed ^= seed << 5
  return seed
})

function chunkEnd(bytes: Buffer, start: number, end: number): number {
  const limit = Math.min(end, start + MAX_SIZE)
  for (let at = start + MIN_SIZE, hash = 0; at < limit; at++) {
    hash = ((hash << 1) + (GEAR[bytes[at] as number] as number)) | 0
    if ((hash & MASK) === 0) return at + 1
  }
  return limit
}

/** The first `size` bytes of a file, or all if it has fewer. The chunks share one buffer, so each lasts only until the next. */
export async function* readChunks(file: FileHandle, size: number): AsyncGenerator<Buffer> {
  const buffer = Buffer.allocUnsafe(READ_SIZE)
  for (let position = 0; position < size; ) {
    const { bytesRead } = await file.read(buffer, 0, Math.min(READ_SIZE, size - position), position)
    if (bytesRead === 0) return
    // A chunk that the end of the buffer might cut short is read again.
    const limit = bytesRead === READ_SIZE ? READ_SIZE - MAX_SIZE : bytesRead
    let start = 0
    while (start < limit) {
      const end = chunkEnd(buffer, start, bytesRead)
      yield buffer.subarray(start, end)
      start = end
    }
    position += start
  }
}

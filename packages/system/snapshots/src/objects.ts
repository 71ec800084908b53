import { createHash } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { attempt } from '@belay/errors'
import { makeFolder } from '@belay/state'
import { BlobStore, type BlobWriter, damaged, header, PACK_SIZE, verify } from './blobs.ts'
import { readChunks } from './chunks.ts'
import { draftName, inspect, native, publish } from './disk.ts'

/** Larger content is never in memory whole, and its versions share what they have in common. */
export const LARGE_FROM = 2 * 1024 * 1024
/** Compressing more than this would hold a call up for seconds. */
const COMPRESSED_UP_TO = 50 * 1024 * 1024
const HEAD_BYTES = 16

export interface Saved {
  id: string
  size: number
  /** The first bytes of the content. */
  head: Buffer
}

export interface SaveOptions {
  signal?: AbortSignal
  /** Takes a small file, which is then not stored until its `flush`. */
  writer?: BlobWriter
}

/**
 * File contents, by the id that git would give them. Small content is a blob. Large content is a clone, `large/ID`, where
 * the disk can make one, and otherwise a list of blobs, `large/ID.chunks`.
 */
export class ObjectStore {
  readonly blobs: BlobStore
  private readonly large: string

  constructor(folder: string) {
    this.blobs = new BlobStore(folder)
    this.large = join(folder, 'large')
  }

  /** Saves the content of a file. `size` is what it had when it was last looked at. */
  async saveFile(file: string, size: number, options: SaveOptions = {}): Promise<Saved> {
    const content = size < LARGE_FROM ? readKnownSize(file, size) : undefined
    if (!content || content.length >= LARGE_FROM) return this.saveLarge(file, options.signal)
    const id = (options.writer ?? this.blobs).save(content)
    return { id, size: content.length, head: content.subarray(0, HEAD_BYTES) }
  }

  /** Whether the disk would still have as much free again, after a file of this size. */
  hasRoomFor(size: number): boolean {
    makeFolder(this.large)
    const { bavail, bsize } = fs.statfsSync(this.large)
    return bavail * bsize >= 2 * size
  }

  /** A name in the store for a temporary file. */
  draft(): string {
    makeFolder(this.large)
    return draftName(join(this.large, 'draft'))
  }

  /** The file that holds or lists large content, if it is stored so. */
  largeFile(id: string): string | undefined {
    return [join(this.large, id), join(this.large, `${id}.chunks`)].find(inspect)
  }

  /** The blobs that make up the content, in order. A clone has none. */
  blobsOf(id: string, size: number): string[] {
    const file = size < LARGE_FROM ? undefined : this.largeFile(id)
    if (!file) return [id]
    return file.endsWith('.chunks') ? fs.readFileSync(file, 'latin1').split('\n').slice(0, -1) : []
  }

  /** The whole content. It may come from memory, so it proves nothing about the store. */
  read(id: string, size: number): Buffer {
    const blobs = this.blobsOf(id, size)
    if (blobs[0] === id) return this.blobs.recall(id)
    if (blobs.length === 0) return fs.readFileSync(this.largeFile(id) as string)
    const packs = this.blobs.packs.list()
    return Buffer.concat(blobs.map((blob) => this.blobs.read(blob, packs)))
  }

  /** The content from the disk, piece by piece. Throws at the end if it was not what was saved. */
  async *stream(id: string, size: number): AsyncGenerator<Buffer> {
    if (size < LARGE_FROM) return yield this.blobs.read(id)
    const file = this.largeFile(id)
    const sum = createHash('sha1').update(header(size))
    try {
      for await (const piece of this.pieces(id, size, file)) {
        sum.update(piece)
        yield piece
      }
      verify(sum, id)
    } catch (error) {
      throw damaged(file ?? join(this.large, id), (error as Error).cause ?? error)
    }
  }

  private async *pieces(id: string, size: number, file: string | undefined): AsyncGenerator<Buffer> {
    // Version 1 kept large content as one loose blob.
    if (!file) return yield* this.blobs.stream(id, size)
    if (!file.endsWith('.chunks')) return yield* fs.createReadStream(file, { highWaterMark: 1 << 18 })
    const packs = this.blobs.packs.list()
    for (const blob of this.blobsOf(id, size)) yield this.blobs.read(blob, packs)
  }

  private async saveLarge(file: string, signal?: AbortSignal): Promise<Saved> {
    const clone = this.draft()
    attempt(() => fs.copyFileSync(native(file), clone, fs.constants.COPYFILE_FICLONE_FORCE))
    const isCloned = inspect(clone) !== undefined
    const handle = await fs.promises.open(isCloned ? clone : native(file))
    try {
      // The id needs the size first. What is appended meanwhile is left for the next snapshot.
      const { size } = await handle.stat()
      if (size < LARGE_FROM) return await this.saveFile(file, size, { signal })
      const sum = createHash('sha1').update(header(size))
      const writer = isCloned ? undefined : this.blobs.writer(size > COMPRESSED_UP_TO ? 0 : undefined)
      let [read, list, head] = [0, '', Buffer.alloc(0)]
      for await (const chunk of readChunks(handle, size)) {
        signal?.throwIfAborted()
        if (read === 0) head = Buffer.from(chunk.subarray(0, HEAD_BYTES))
        read += chunk.length
        sum.update(chunk)
        if (writer) list += `${writer.save(chunk)}\n`
        if (writer && writer.size >= PACK_SIZE) writer.flush()
      }
      if (read < size) return await this.saveFile(file, read, { signal })
      const id = sum.digest('hex')
      if (writer) {
        writer.flush()
        publish(join(this.large, `${id}.chunks`), list)
      } else {
        fs.chmodSync(clone, 0o600)
        fs.renameSync(clone, join(this.large, id))
      }
      return { id, size, head }
    } finally {
      await handle.close()
      fs.rmSync(clone, { force: true })
    }
  }
}

/** `readFileSync` with one read, for a file that still has the size that the walk saw. */
function readKnownSize(file: string, size: number): Buffer {
  const fd = fs.openSync(native(file), 'r')
  try {
    const content = Buffer.allocUnsafe(size + 1)
    return fs.readSync(fd, content, 0, size + 1, 0) === size ? content.subarray(0, size) : fs.readFileSync(fd)
  } finally {
    fs.closeSync(fd)
  }
}

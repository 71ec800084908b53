import { createHash, type Hash, hash } from 'node:crypto'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createDeflate, createInflate, deflateSync, inflateSync } from 'node:zlib'
import { attempt, errorMessage } from '@belay/errors'
import { makeFolder } from '@belay/state'
import adler32 from 'adler-32'
import { draftName, inspect, namesIn, native, publish } from './disk.ts'
import { type Pack, Packs, packEntry, unpackEntry } from './packs.ts'

/** Larger content is streamed, which keeps memory flat and the event loop free. */
const STREAM_FROM = 2 * 1024 * 1024
const FASTEST = { level: 1 }
/** Content that fits one disk block takes a block however well it is compressed. */
const BLOCK = 4000

/** An edit saves what the one before it saved, and the budget then reads both. So a few small objects stay in memory. */
const RECENT = { count: 32, size: 128 * 1024 }

/** Git's header for a blob. An object's id is the SHA-1 of this and the content. */
const header = (size: number): Buffer => Buffer.from(`blob ${size}\0`)

const idOf = (content: Buffer): string => hash('sha1', Buffer.concat([header(content.length), content]))
const deflate = (bytes: Buffer): Buffer => (bytes.length < BLOCK ? uncompressed(bytes) : deflateSync(bytes, FASTEST))

/** A zlib stream of one stored block (RFC 1950 and 1951). Setting zlib up for each small file would double a snapshot's time. */
function uncompressed(bytes: Buffer): Buffer {
  const stream = Buffer.allocUnsafe(bytes.length + 11)
  stream.writeUIntBE(0x780101, 0, 3)
  stream.writeUInt16LE(bytes.length, 3)
  stream.writeUInt16LE(bytes.length ^ 0xffff, 5)
  stream.set(bytes, 7)
  stream.writeInt32BE(adler32.buf(bytes), bytes.length + 7)
  return stream
}

/** Collects small files for one pack. They are not stored until `flush` has returned. */
export interface PackWriter extends Pick<ObjectStore, 'saveFile'> {
  /** The bytes that wait for `flush`. */
  size: number
  flush(): void
}

interface Recent {
  id: string
  content: Buffer
  /** The bytes of its file. */
  stored: Buffer
}

export interface Saved {
  id: string
  size: number
  /** The first bytes of the content. */
  head: Buffer
}

/**
 * File contents by their hash, as the objects of a bare git repository. They are written in process,
 * because starting git costs ten times a whole edit; `git --git-dir FOLDER cat-file -p ID` reads any of them.
 */
export class ObjectStore {
  readonly packs: Packs
  private readonly recent: Recent[] = []

  constructor(readonly folder: string) {
    this.packs = new Packs(folder)
  }

  path(id: string): string {
    return `${this.folder}/objects/${id.slice(0, 2)}/${id.slice(2)}`
  }

  /** Saves the content of a file. `size` is what it had when it was last looked at. */
  saveFile(file: string, size: number, signal?: AbortSignal): Saved | Promise<Saved> {
    return size < STREAM_FROM ? this.save(fs.readFileSync(native(file))) : this.saveStream(file, signal)
  }

  save(content: Buffer): Saved {
    const { length } = content
    const known = this.recent.findLast((other) => other.content.length === length && other.content.equals(content))
    const isWhole = known && this.freshen(known.id, (stored) => stored.equals(known.stored))
    return { id: isWhole ? known.id : this.write(content), size: length, head: content.subarray(0, 16) }
  }

  packWriter(): PackWriter {
    const entries = new Map<string, Buffer>()
    const packs = this.packs.list()
    const hasLoose = attempt(() => namesIn(join(this.folder, 'objects')))?.some((name) => name !== 'pack')
    const writer: PackWriter = {
      size: 0,
      saveFile: (file, size, signal) => {
        if (size >= STREAM_FROM) return this.saveStream(file, signal)
        const content = readKnownSize(file, size)
        const id = idOf(content)
        // A loose copy is the one that gets read, so it has to be checked and mended.
        if (content.length >= STREAM_FROM || (hasLoose && inspect(this.path(id)))) return this.save(content)
        const packed = findPacked(packs, id)
        if (packed) touch(packed.pack.path)
        else if (!entries.has(id)) {
          const entry = packEntry(content.length, deflate(content))
          entries.set(id, entry)
          writer.size += entry.length
        }
        return { id, size: content.length, head: content.subarray(0, 16) }
      },
      flush: () => {
        try {
          this.prepare()
          this.packs.write(entries)
        } finally {
          entries.clear()
          writer.size = 0
        }
      },
    }
    return writer
  }

  /** Like `read`, but it may answer from memory. So it proves nothing about the store. */
  recall(id: string): Buffer {
    return this.recent.find((other) => other.id === id)?.content ?? this.read(id)
  }

  read(id: string): Buffer {
    const packed = inspect(this.path(id)) ? undefined : findPacked(this.packs.list(), id)
    if (packed) return packed.content
    try {
      const stored = fs.readFileSync(this.path(id))
      const object = inflateSync(stored)
      verify(createHash('sha1').update(object), id)
      const content = object.subarray(object.indexOf(0) + 1)
      this.remember({ id, content, stored })
      return content
    } catch (error) {
      throw this.damaged(id, error)
    }
  }

  /** Streams the content to `sink`, and throws at the end if it was not what was saved. */
  async copy(id: string, size: number, sink: (chunk: Buffer) => void): Promise<void> {
    if (size < STREAM_FROM) return sink(this.read(id))
    const sum = createHash('sha1')
    let toSkip = header(size).length
    let sinkError: unknown
    try {
      await pipeline(fs.createReadStream(this.path(id)), createInflate({ chunkSize: 1 << 18 }), async (chunks) => {
        for await (const chunk of chunks as AsyncIterable<Buffer>) {
          sum.update(chunk)
          try {
            sink(chunk.subarray(toSkip))
          } catch (error) {
            sinkError = error
            throw error
          }
          toSkip = Math.max(0, toSkip - chunk.length)
        }
      })
      verify(sum, id)
    } catch (error) {
      throw sinkError ?? this.damaged(id, error)
    }
  }

  private write(content: Buffer): string {
    const object = Buffer.concat([header(content.length), content])
    const id = hash('sha1', object)
    let stored = this.freshen(id, (found) => inflateSync(found).equals(object))
    if (!stored) {
      this.prepare()
      stored = deflate(object)
      publish(this.path(id), stored)
    }
    this.remember({ id, content, stored })
    return id
  }

  private remember(object: Recent): void {
    if (object.content.length <= RECENT.size && this.recent.push(object) > RECENT.count) this.recent.shift()
  }

  private async saveStream(file: string, signal?: AbortSignal): Promise<Saved> {
    this.prepare()
    makeFolder(join(this.folder, 'objects'))
    const draft = draftName(join(this.folder, 'objects', 'large'))
    const handle = await fs.promises.open(native(file))
    try {
      // The header needs the size first. What is appended meanwhile is left for the next snapshot.
      const { size } = await handle.stat()
      const sum = createHash('sha1').update(header(size))
      let head: Buffer | undefined
      let read = 0
      const object = async function* (): AsyncGenerator<Buffer> {
        yield header(size)
        if (size === 0) return
        for await (const chunk of handle.createReadStream({
          end: size - 1,
          autoClose: false,
          highWaterMark: 1 << 18,
        })) {
          sum.update(chunk)
          head ??= Buffer.from(chunk.subarray(0, 16))
          read += chunk.length
          yield chunk
        }
      }
      await pipeline(object, createDeflate(FASTEST), fs.createWriteStream(draft, { mode: 0o600 }), { signal })
      if (read < size) return await this.saveFile(file, read, signal)
      const id = sum.digest('hex')
      makeFolder(dirname(this.path(id)))
      fs.renameSync(draft, this.path(id))
      return { id, size, head: head ?? Buffer.alloc(0) }
    } finally {
      fs.rmSync(draft, { force: true })
      await handle.close()
    }
  }

  /** The bytes of a loose object, if it is there and whole. */
  private freshen(id: string, isWhole: (stored: Buffer) => boolean): Buffer | undefined {
    const stats = inspect(this.path(id))
    let stored: Buffer | undefined
    try {
      stored = stats && fs.readFileSync(this.path(id))
      if (!stats || !stored || !isWhole(stored)) return undefined
    } catch {
      return undefined
    }
    touch(this.path(id))
    return stored
  }

  /** Adds the little that git needs to take the folder for a repository. */
  private prepare(): void {
    if (inspect(join(this.folder, 'HEAD'))) return
    for (const name of ['objects', 'refs']) makeFolder(join(this.folder, name))
    publish(join(this.folder, 'HEAD'), 'ref: refs/heads/main\n')
  }

  private damaged(id: string, cause: unknown): Error {
    return new Error(`the saved copy ${this.path(id)} is missing or damaged (${errorMessage(cause)})`)
  }
}

function verify(sum: Hash, id: string): void {
  if (sum.digest('hex') !== id) throw new Error('its content does not match its hash')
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

/** The first whole copy of an object in these packs. */
function findPacked(packs: Pack[], id: string): { pack: Pack; content: Buffer } | undefined {
  for (const pack of packs) {
    try {
      const entry = pack.read(id)
      const content = entry && unpackEntry(entry)
      if (content && idOf(content) === id) return { pack, content }
    } catch {
      // Another pack may have a copy that is not damaged.
    }
  }
}

/** Marks a file of the store as new, so that pruning spares it until a step or the index names its content. */
function touch(path: string): void {
  const now = new Date()
  if (now.getTime() - (inspect(path)?.mtimeMs ?? 0) > 60_000) fs.utimesSync(path, now, now)
}

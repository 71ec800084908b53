import { createHash, type Hash, hash } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { createInflate, deflateSync, inflateSync } from 'node:zlib'
import { attempt, errorCode, errorMessage } from '@belay/errors'
import { makeFolder } from '@belay/state'
import adler32 from 'adler-32'
import { inspect, namesIn, publish, touch } from './disk.ts'
import { type Pack, Packs, packEntry, unpackEntry } from './packs.ts'

/** As in git, fewer new objects than this are kept loose. */
export const PACK_FROM = 100
export const PACK_SIZE = 8 * 1024 * 1024
/** Content that fits one disk block takes a block however well it is compressed. */
const BLOCK = 4000

/** An edit saves what the one before it saved, and the budget then reads both. So a few small objects stay in memory. */
const RECENT = { count: 32, size: 128 * 1024 }

/** Git's header for a blob. An object's id is the SHA-1 of this and the content. */
export const header = (size: number): Buffer => Buffer.from(`blob ${size}\0`)

/** Joining is quicker for a small file, and a hash object for a chunk. */
const idOf = (content: Buffer): string =>
  content.length < 16 * 1024
    ? hash('sha1', Buffer.concat([header(content.length), content]))
    : createHash('sha1').update(header(content.length)).update(content).digest('hex')
const deflate = (bytes: Buffer, level = 1): Buffer =>
  bytes.length < BLOCK ? uncompressed(bytes) : deflateSync(bytes, { level })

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

/** Saves many blobs at once. They are not stored until `flush` has returned. */
export interface BlobWriter {
  save(content: Buffer): string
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

/**
 * The blobs of a bare git repository. They are written in process, because starting git costs ten times a whole edit;
 * `git --git-dir FOLDER cat-file -p ID` reads any of them.
 */
export class BlobStore {
  readonly packs: Packs
  private readonly recent: Recent[] = []

  constructor(readonly folder: string) {
    this.packs = new Packs(folder)
  }

  path(id: string): string {
    return `${this.folder}/objects/${id.slice(0, 2)}/${id.slice(2)}`
  }

  save(content: Buffer): string {
    const { length } = content
    const known = this.recent.findLast((other) => other.content.length === length && other.content.equals(content))
    if (known && this.freshen(known.id, (stored) => stored.equals(known.stored))) return known.id
    const { id, stored } = this.writeLoose(content)
    this.remember({ id, content, stored })
    return id
  }

  /** `level` is zlib's. */
  writer(level?: number): BlobWriter {
    const waiting = new Map<string, Buffer>()
    const written = new Set<string>()
    const touched = new Set<Pack>()
    const packs = this.packs.list()
    const hasLoose = attempt(() => namesIn(join(this.folder, 'objects')))?.some((name) => name !== 'pack')
    const writer: BlobWriter = {
      size: 0,
      save: (content) => {
        const id = idOf(content)
        if (waiting.has(id) || written.has(id)) return id
        // A loose copy is the one that gets read, so it has to be checked and mended.
        if (hasLoose && inspect(this.path(id))) return this.writeLoose(content, level).id
        const isPacked = findInPacks(
          packs,
          (pack) => pack.isWhole(id) && (touched.has(pack) || (touch(pack.path) && touched.add(pack))),
        )
        if (isPacked) return id
        waiting.set(id, Buffer.from(content))
        writer.size += content.length
        return id
      },
      flush: () => {
        try {
          if (waiting.size >= PACK_FROM || writer.size >= PACK_SIZE) this.writePack(waiting, level)
          else for (const content of waiting.values()) this.writeLoose(content, level)
          for (const id of waiting.keys()) written.add(id)
        } finally {
          waiting.clear()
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

  /** Whoever reads many blobs lists the `packs` once. */
  read(id: string, packs?: Pack[]): Buffer {
    const packed = inspect(this.path(id))
      ? undefined
      : findInPacks(packs ?? this.packs.list(), (pack) => unpack(pack, id))
    if (packed) return packed
    try {
      const stored = fs.readFileSync(this.path(id))
      const object = inflateSync(stored)
      verify(createHash('sha1').update(object), id)
      const content = object.subarray(object.indexOf(0) + 1)
      this.remember({ id, content, stored })
      return content
    } catch (error) {
      throw damaged(this.path(id), error)
    }
  }

  /** The content of a loose blob of `size` bytes, piece by piece. It is not checked against its id. */
  async *stream(id: string, size: number): AsyncGenerator<Buffer> {
    const inflate = createInflate({ chunkSize: 1 << 18 })
    const file = fs.createReadStream(this.path(id)).on('error', (error) => inflate.destroy(error))
    let toSkip = header(size).length
    try {
      for await (const piece of file.pipe(inflate) as AsyncIterable<Buffer>) {
        yield piece.subarray(toSkip)
        toSkip = Math.max(0, toSkip - piece.length)
      }
    } finally {
      file.destroy()
    }
  }

  private writeLoose(content: Buffer, level?: number): Omit<Recent, 'content'> {
    const object = Buffer.concat([header(content.length), content])
    const id = hash('sha1', object)
    let stored = this.freshen(id, (found) => inflateSync(found).equals(object))
    if (!stored) {
      this.prepare()
      stored = deflate(object, level)
      publish(this.path(id), stored)
    }
    return { id, stored }
  }

  private writePack(contents: ReadonlyMap<string, Buffer>, level?: number): void {
    this.prepare()
    this.packs.write(
      new Map([...contents].map(([id, content]) => [id, packEntry(content.length, deflate(content, level))])),
    )
  }

  private remember(object: Recent): void {
    if (object.content.length <= RECENT.size && this.recent.push(object) > RECENT.count) this.recent.shift()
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
}

/** The error for a saved copy that cannot be read. */
export function damaged(path: string, cause: unknown): Error {
  const what =
    errorCode(cause) === 'ENOENT'
      ? 'has been pruned, or is missing or damaged'
      : `is missing or damaged (${errorMessage(cause)})`
  return new Error(`the saved copy ${path} ${what}`, { cause })
}

export function verify(sum: Hash, id: string): void {
  if (sum.digest('hex') !== id) throw new Error('its content does not match its hash')
}

function unpack(pack: Pack, id: string): Buffer | undefined {
  const entry = pack.read(id)
  const content = entry && unpackEntry(entry)
  return content && idOf(content) === id ? content : undefined
}

/** The first answer of any pack. Neighbours are mostly in one pack, so the one that has answered is asked first next time. */
function findInPacks<T>(packs: Pack[], ask: (pack: Pack) => T | false | undefined): T | undefined {
  for (const [index, pack] of packs.entries()) {
    // Another pack may have a copy that is not damaged.
    const answer = attempt(() => ask(pack))
    if (!answer) continue
    if (index > 0) packs.unshift(...packs.splice(index, 1))
    return answer
  }
}

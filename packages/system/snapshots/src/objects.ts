import { createHash, type Hash } from 'node:crypto'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createDeflate, createInflate, deflateSync, inflateSync } from 'node:zlib'
import { errorMessage, makeFolder } from '@belay/session'
import { draftName, inspect, native, publish } from './disk.ts'

/** Larger content is streamed, which keeps memory flat and the event loop free. */
const STREAM_FROM = 2 * 1024 * 1024
const FASTEST = { level: 1 }
/** Content that fits one disk block takes a block however well it is compressed. */
const BLOCK = 4000

/** Git's header for a blob. An object's id is the SHA-1 of this and the content. */
const header = (size: number): Buffer => Buffer.from(`blob ${size}\0`)

export interface Saved {
  id: string
  size: number
  /** The first bytes of the content. */
  head: Buffer
}

/**
 * File contents by their hash, as the loose objects of a bare git repository. They are written in process,
 * because starting git costs ten times a whole edit; `git --git-dir FOLDER cat-file -p ID` reads any of them.
 */
export class ObjectStore {
  private prepared = false

  constructor(readonly folder: string) {}

  path(id: string): string {
    return `${this.folder}/objects/${id.slice(0, 2)}/${id.slice(2)}`
  }

  /** Saves the content of a file. `size` is what it had when it was last looked at. */
  saveFile(file: string, size: number, signal?: AbortSignal): Saved | Promise<Saved> {
    return size < STREAM_FROM ? this.save(fs.readFileSync(native(file))) : this.saveStream(file, signal)
  }

  save(content: Buffer): Saved {
    const object = Buffer.concat([header(content.length), content])
    const id = createHash('sha1').update(object).digest('hex')
    if (!this.freshen(id, object)) {
      this.prepare()
      publish(this.path(id), deflateSync(object, object.length < BLOCK ? { level: 0, memLevel: 1 } : FASTEST))
    }
    return { id, size: content.length, head: content.subarray(0, 16) }
  }

  read(id: string): Buffer {
    try {
      const object = inflateSync(fs.readFileSync(this.path(id)))
      verify(createHash('sha1').update(object), id)
      return object.subarray(object.indexOf(0) + 1)
    } catch (error) {
      throw this.damaged(id, error)
    }
  }

  /** Streams the content to `sink`, and throws at the end if it was not what was saved. */
  async copy(id: string, size: number, sink: (chunk: Buffer) => void): Promise<void> {
    if (size < STREAM_FROM) return sink(this.read(id))
    const hash = createHash('sha1')
    let toSkip = header(size).length
    let sinkError: unknown
    try {
      await pipeline(fs.createReadStream(this.path(id)), createInflate({ chunkSize: 1 << 18 }), async (chunks) => {
        for await (const chunk of chunks as AsyncIterable<Buffer>) {
          hash.update(chunk)
          try {
            sink(chunk.subarray(toSkip))
          } catch (error) {
            sinkError = error
            throw error
          }
          toSkip = Math.max(0, toSkip - chunk.length)
        }
      })
      verify(hash, id)
    } catch (error) {
      throw sinkError ?? this.damaged(id, error)
    }
  }

  private async saveStream(file: string, signal?: AbortSignal): Promise<Saved> {
    this.prepare()
    const draft = draftName(join(this.folder, 'objects', 'large'))
    const handle = await fs.promises.open(native(file))
    try {
      // The header needs the size first. What is appended meanwhile is left for the next snapshot.
      const { size } = await handle.stat()
      const hash = createHash('sha1').update(header(size))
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
          hash.update(chunk)
          head ??= Buffer.from(chunk.subarray(0, 16))
          read += chunk.length
          yield chunk
        }
      }
      await pipeline(object, createDeflate(FASTEST), fs.createWriteStream(draft, { mode: 0o600 }), { signal })
      if (read < size) return await this.saveFile(file, read, signal)
      const id = hash.digest('hex')
      makeFolder(dirname(this.path(id)))
      fs.renameSync(draft, this.path(id))
      return { id, size, head: head ?? Buffer.alloc(0) }
    } finally {
      fs.rmSync(draft, { force: true })
      await handle.close()
    }
  }

  /** Whether the object is there, and whole. If so it is marked as new, so that pruning spares it until a step names it. */
  private freshen(id: string, object: Buffer): boolean {
    const stats = inspect(this.path(id))
    try {
      if (!stats || !inflateSync(fs.readFileSync(this.path(id))).equals(object)) return false
    } catch {
      return false
    }
    const now = new Date()
    if (now.getTime() - stats.mtimeMs > 60_000) fs.utimesSync(this.path(id), now, now)
    return true
  }

  /** Adds the little that git needs to take the folder for a repository. */
  private prepare(): void {
    if (this.prepared) return
    for (const name of ['objects', 'refs']) makeFolder(join(this.folder, name))
    if (!inspect(join(this.folder, 'HEAD'))) publish(join(this.folder, 'HEAD'), 'ref: refs/heads/main\n')
    this.prepared = true
  }

  private damaged(id: string, cause: unknown): Error {
    return new Error(`the saved copy ${this.path(id)} is missing or damaged (${errorMessage(cause)})`)
  }
}

function verify(hash: Hash, id: string): void {
  if (hash.digest('hex') !== id) throw new Error('its content does not match its hash')
}

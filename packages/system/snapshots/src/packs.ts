// Git's pack files, without deltas. Creating a file costs many times more than filling it, so a large snapshot puts its
// small files into a few packs. See https://git-scm.com/docs/gitformat-pack.
import { hash } from 'node:crypto'
import { closeSync, openSync, readFileSync, readSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { crc32, inflateSync } from 'node:zlib'
import { inspect, isMissing, namesIn, publish } from './disk.ts'

const VERSION = 2
const BLOB = 3
const ID_BYTES = 20
const PACK_HEADER_BYTES = 12
const INDEX_MAGIC = 0xff744f63
/** An index starts with its magic number and version, and then counts its ids by their first byte. */
const IDS_AT = 8 + 256 * 4

const sha1 = (bytes: Buffer): Buffer => hash('sha1', bytes, 'buffer')

function words(values: number[]): Buffer {
  const bytes = Buffer.allocUnsafe(values.length * 4)
  for (const [index, value] of values.entries()) bytes.writeUInt32BE(value, index * 4)
  return bytes
}

/** A blob as a pack holds it: its type and size, seven bits to a byte, and then the deflated content. */
export function packEntry(size: number, deflated: Buffer): Buffer {
  const header = [(BLOB << 4) | (size & 0x0f)]
  for (let rest = size >>> 4; rest > 0; rest >>>= 7) header.push(rest & 0x7f)
  return Buffer.concat([Buffer.from(header.map((byte, at) => (at < header.length - 1 ? byte | 0x80 : byte))), deflated])
}

export function unpackEntry(entry: Buffer): Buffer {
  return inflateSync(entry.subarray(entry.findIndex((byte) => byte < 0x80) + 1))
}

/** One pack, with its index in memory. */
export class Pack {
  private readonly count: number
  private sortedOffsets: Uint32Array | undefined

  constructor(
    readonly path: string,
    private readonly index: Buffer,
  ) {
    this.count = index.readUInt32BE(IDS_AT - 4)
  }

  ids(): string[] {
    return Array.from({ length: this.count }, (_, at) => this.idAt(at))
  }

  /** Where the entry of `id` lies in the pack, if it is there. */
  locate(id: string): { offset: number; length: number } | undefined {
    const at = this.find(id)
    if (at === undefined) return undefined
    const offset = this.offsetAt(at)
    this.sortedOffsets ??= Uint32Array.from({ length: this.count }, (_, one) => this.offsetAt(one)).sort()
    const offsets = this.sortedOffsets
    const next = offsets[firstNotBelow(this.count, (middle) => (offsets[middle] as number) <= offset)]
    return { offset, length: Math.max(0, (next ?? (inspect(this.path)?.size ?? 0) - ID_BYTES) - offset) }
  }

  read(id: string): Buffer | undefined {
    const place = this.locate(id)
    if (!place) return undefined
    const fd = openSync(this.path, 'r')
    try {
      const entry = Buffer.allocUnsafe(place.length)
      return entry.subarray(0, readSync(fd, entry, 0, place.length, place.offset))
    } finally {
      closeSync(fd)
    }
  }

  /** Whether the entry of `id` is there and matches its checksum, which is many times quicker to tell than its hash. */
  isWhole(id: string): boolean {
    const at = this.find(id)
    if (at === undefined) return false
    return crc32(this.read(id) as Buffer) === this.index.readUInt32BE(IDS_AT + this.count * ID_BYTES + at * 4)
  }

  remove(): void {
    for (const file of [this.path.replace(/pack$/, 'idx'), this.path]) rmSync(file, { force: true })
  }

  private find(id: string): number | undefined {
    const at = firstNotBelow(this.count, (middle) => this.idAt(middle) < id)
    return at < this.count && this.idAt(at) === id ? at : undefined
  }

  private idAt(at: number): string {
    return this.index.toString('hex', IDS_AT + at * ID_BYTES, IDS_AT + (at + 1) * ID_BYTES)
  }

  /** The offsets follow the ids and their checksums. */
  private offsetAt(at: number): number {
    return this.index.readUInt32BE(IDS_AT + this.count * (ID_BYTES + 4) + at * 4)
  }
}

/** Binary search: the first of `count` sorted places that is not below what is sought. */
function firstNotBelow(count: number, isBelow: (at: number) => boolean): number {
  let [low, high] = [0, count]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (isBelow(middle)) low = middle + 1
    else high = middle
  }
  return low
}

/** The packs of a repository. */
export class Packs {
  private readonly folder: string
  private loaded = new Map<string, Pack | undefined>()

  constructor(repository: string) {
    this.folder = join(repository, 'objects', 'pack')
  }

  /** Those that are on disk now. One whose index is damaged is left out. */
  list(): Pack[] {
    const names = inspect(this.folder) ? namesIn(this.folder).filter((name) => name.endsWith('.idx')) : []
    this.loaded = new Map(names.map((name) => [name, this.loaded.get(name) ?? this.load(join(this.folder, name))]))
    return [...this.loaded.values()].filter((pack) => pack !== undefined)
  }

  /** Writes a pack of these entries, by id. The index comes last, since that is what readers look for. */
  write(entries: ReadonlyMap<string, Buffer>): void {
    if (entries.size === 0) return
    let offset = PACK_HEADER_BYTES
    const rows = [...entries].map(([id, entry]) => {
      offset += entry.length
      return { id, checksum: crc32(entry), offset: offset - entry.length }
    })
    const pack = Buffer.concat([Buffer.from('PACK'), words([VERSION, entries.size]), ...entries.values()])
    const packSum = sha1(pack)

    rows.sort((a, b) => (a.id < b.id ? -1 : 1))
    const ids = Buffer.from(rows.map(({ id }) => id).join(''), 'hex')
    const fanOut = Array.from({ length: 256 }, (_, byte) =>
      firstNotBelow(rows.length, (at) => (ids[at * ID_BYTES] as number) <= byte),
    )
    const columns = [rows.map(({ checksum }) => checksum), rows.map((row) => row.offset)].map(words)
    const index = Buffer.concat([words([INDEX_MAGIC, VERSION, ...fanOut]), ids, ...columns, packSum])
    const name = join(this.folder, `pack-${packSum.toString('hex')}`)
    publish(`${name}.pack`, [pack, packSum])
    publish(`${name}.idx`, [index, sha1(index)])
  }

  private load(file: string): Pack | undefined {
    try {
      const index = readFileSync(file)
      const isWhole = index.length > IDS_AT && sha1(index.subarray(0, -ID_BYTES)).equals(index.subarray(-ID_BYTES))
      return isWhole ? new Pack(file.replace(/idx$/, 'pack'), index) : undefined
    } catch (error) {
      if (!isMissing(error)) throw error
    }
  }
}

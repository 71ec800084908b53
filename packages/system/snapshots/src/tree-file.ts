// A tree on disk: a header line, then a line for each folder. Both hooks of a command read it, and need little of it
// but the stamps. So a line has three parts, with tabs between them, and the last is parsed only when it is needed.
import { crc32 } from 'node:zlib'
import { assertVersion } from '@belay/errors'
import type { Entry } from './entry.ts'
import { type Folder, type Item, STAMP, stampOf, type Tree } from './tree.ts'

const VERSION = 1
const [TAB, NEWLINE] = [0x09, 0x0a]

/** The second part, after a checksum of the rest. `names` is left out if all are covered. */
type Listing = [path: string, changed: number, covered: string[], stamps: number[], names?: string[]]

/** The third part has one of these for each covered name. The short form is an ordinary saved file. */
type Detail = [mode: number, object: string] | Entry

const lines = new WeakMap<Folder, Buffer>()

class StoredFolder implements Folder {
  readonly changed: number
  readonly names: string[]
  readonly stamps: number[]
  private parsed: Item[] | undefined

  constructor(
    private readonly listing: Listing,
    private readonly details: Buffer,
  ) {
    this.changed = listing[1]
    this.stamps = listing[3]
    this.names = listing[4] ?? listing[2]
  }

  get items(): Item[] {
    this.parsed ??= (JSON.parse(this.details.toString()) as Detail[]).map((detail, index) => {
      const [changed = 0, inode = 0, size = 0, modified] = this.stamps.slice(index * STAMP, (index + 1) * STAMP)
      const entry: Entry = Array.isArray(detail)
        ? { type: 'file', mode: detail[0], size, modified, object: detail[1] }
        : detail
      return { name: this.listing[2][index] as string, entry, inode, changed }
    })
    return this.parsed
  }
}

function detailOf({ entry }: Item): Detail {
  const isOrdinary = entry.type === 'file' && entry.inode === undefined && !entry.sqlite
  return isOrdinary && entry.object ? [entry.mode, entry.object] : entry
}

function lineOf(path: string, folder: Folder): Buffer {
  const { changed, names, items } = folder
  const stamps: number[] = []
  for (const item of items) stamps.push(...stampOf(item))
  const listing: Listing = [path, changed, items.map(({ name }) => name), stamps]
  if (items.length !== names.length) listing.push(names)
  const rest = `${JSON.stringify(listing)}\t${JSON.stringify(items.map(detailOf))}\n`
  const line = Buffer.from(`${crc32(rest)}\t${rest}`)
  // Once all its files are saved, a folder never changes again.
  if (items.every(({ entry }) => entry.type !== 'file' || entry.object))
    lines.set(Object.assign(folder, { stamps }), line)
  return line
}

/** The lines of the file. */
export function serialize({ folders, gaps, tracked }: Tree): Buffer[] {
  const header = { version: VERSION, folders: folders.size, gaps: [...gaps], tracked }
  const all: Buffer[] = [Buffer.from(`${JSON.stringify(header)}\n`)]
  for (const [path, folder] of folders) all.push(lines.get(folder) ?? lineOf(path, folder))
  return all
}

/** Reads what `serialize` wrote. Throws a `SyntaxError` if that is damaged. */
export function deserialize(file: string, bytes: Buffer): Tree {
  let start = bytes.indexOf(NEWLINE) + 1
  const header = JSON.parse(bytes.toString('utf8', 0, start))
  assertVersion(file, header?.version, VERSION)
  const folders = new Map<string, Folder>()
  for (let end = bytes.indexOf(NEWLINE, start) + 1; end > 0; start = end, end = bytes.indexOf(NEWLINE, start) + 1) {
    const line = bytes.subarray(start, end)
    const second = line.indexOf(TAB) + 1
    const third = line.indexOf(TAB, second) + 1
    if (Number(line.toString('latin1', 0, second)) !== crc32(line.subarray(second))) {
      throw new SyntaxError('a line does not match its checksum')
    }
    const listing: Listing = JSON.parse(line.toString('utf8', second, third))
    const folder = new StoredFolder(listing, line.subarray(third))
    lines.set(folder, line)
    folders.set(listing[0], folder)
  }
  if (folders.size !== header?.folders) throw new SyntaxError('it is cut short')
  return { folders, gaps: new Map(header.gaps), tracked: header.tracked }
}

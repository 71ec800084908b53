// A tree on disk: a header line, then a line for each folder. A full walk needs little of a folder but its stamps. So a
// line has three parts, with tabs between them, and the last is parsed only when it is needed.
import { crc32 } from 'node:zlib'
import { assertVersion } from '@belay/errors'
import type { Entry } from './entry.ts'
import { type Folder, type Item, STAMP, stampOf, type Tree } from './tree.ts'

const VERSION = 2
const [TAB, NEWLINE] = [0x09, 0x0a]

/** The second part, after a checksum of the rest. `names` is left out if all are covered. */
type Listing = [path: string, changed: number, covered: string[], stamps: number[], names?: string[]]

/** The third part has one of these for each covered name. The short form is an ordinary saved file. */
type Detail = [mode: number, object: string] | Entry

/** What a file holds: a whole tree, or the folders in which a tree differs from its base. */
export interface TreeFile extends Tree {
  /** Names a whole tree that serves as a base. */
  id?: string
  /** The id of its base, and the folders of that which are gone. */
  base?: { id: string; removed: string[] }
}

/** A folder as its line, which takes a fraction of the memory of its items. What is parsed may be collected again. */
class StoredFolder implements Folder {
  readonly changed: number
  readonly size: number
  private parsedListing: WeakRef<Listing>
  private parsedItems: WeakRef<Item[]> | undefined

  constructor(
    readonly line: Buffer,
    listing: Listing,
  ) {
    this.parsedListing = new WeakRef(listing)
    this.changed = listing[1]
    this.size = listing[3].reduce((sum, value, at) => (at % STAMP === 2 && value > 0 ? sum + value : sum), 0)
  }

  get names(): string[] {
    const [, , covered, , names = covered] = this.listing
    return names
  }

  get stamps(): number[] {
    return this.listing[3]
  }

  get items(): Item[] {
    const known = this.parsedItems?.deref()
    if (known) return known
    const [, , covered, stamps] = this.listing
    const details: Detail[] = JSON.parse(this.line.toString('utf8', this.line.lastIndexOf(TAB)))
    const items = details.map((detail, index): Item => {
      const [changed = 0, inode = 0, size = 0, modified] = stamps.slice(index * STAMP, (index + 1) * STAMP)
      const entry: Entry = Array.isArray(detail)
        ? { type: 'file', mode: detail[0], size, modified, object: detail[1] }
        : detail
      return { name: covered[index] as string, entry, inode, changed }
    })
    this.parsedItems = new WeakRef(items)
    return items
  }

  private get listing(): Listing {
    const known = this.parsedListing.deref()
    if (known) return known
    const listing = parseListing(this.line)
    this.parsedListing = new WeakRef(listing)
    return listing
  }
}

function parseListing(line: Buffer): Listing {
  const second = line.indexOf(TAB) + 1
  return JSON.parse(line.toString('utf8', second, line.indexOf(TAB, second)))
}

function detailOf({ entry }: Item): Detail {
  const isOrdinary = entry.type === 'file' && entry.inode === undefined && !entry.sqlite
  return isOrdinary && entry.object ? [entry.mode, entry.object] : entry
}

/** The folder as it is stored. Saving more of its files afterwards does not change that copy. */
export function toStored(path: string, folder: Folder): Folder & { line: Buffer } {
  if (folder instanceof StoredFolder) return folder
  const { changed, names, items } = folder
  const listing: Listing = [path, changed, items.map(({ name }) => name), items.flatMap(stampOf)]
  if (items.length !== names.length) listing.push(names)
  const rest = `${JSON.stringify(listing)}\t${JSON.stringify(items.map(detailOf))}\n`
  return new StoredFolder(Buffer.from(`${crc32(rest)}\t${rest}`), listing)
}

/** The lines of the file. */
export function serialize({ folders, gaps, tracked, id, base }: TreeFile): Buffer[] {
  const header = { version: VERSION, folders: folders.size, gaps: [...gaps], tracked, id, base }
  const lines: Buffer[] = [Buffer.from(`${JSON.stringify(header)}\n`)]
  for (const [path, folder] of folders) lines.push(toStored(path, folder).line)
  return lines
}

/** Reads what `serialize` wrote. Throws a `SyntaxError` if that is damaged. */
export function deserialize(file: string, bytes: Buffer): TreeFile {
  let start = bytes.indexOf(NEWLINE) + 1
  const header = JSON.parse(bytes.toString('utf8', 0, start))
  assertVersion(file, header?.version, VERSION)
  const folders = new Map<string, Folder>()
  for (let end = bytes.indexOf(NEWLINE, start) + 1; end > 0; start = end, end = bytes.indexOf(NEWLINE, start) + 1) {
    const line = bytes.subarray(start, end)
    const second = line.indexOf(TAB) + 1
    if (Number(line.toString('latin1', 0, second)) !== crc32(line.subarray(second))) {
      throw new SyntaxError('a line does not match its checksum')
    }
    const listing = parseListing(line)
    folders.set(listing[0], new StoredFolder(line, listing))
  }
  if (folders.size !== header?.folders) throw new SyntaxError('it is cut short')
  return { folders, gaps: new Map(header.gaps), tracked: header.tracked, id: header.id, base: header.base }
}

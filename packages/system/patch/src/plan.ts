import { lstatSync, readdirSync, type Stats } from 'node:fs'
import { basename, dirname } from 'node:path'
import { errorCode, errorMessage } from '@belay/errors'
import { realEntry, realPath, resolvePath } from '@belay/paths'
import {
  describeEncoding,
  displayPath,
  encode,
  explain,
  lineRules,
  lookalikeAdvice,
  missingAdvice,
  newFile,
  readText,
  restyle,
  type TextFile,
  tildeAdvice,
} from '@belay/workspace'
import { type Locate, locateExactly } from './locate.ts'
import { applyHunks } from './splice.ts'
import { type Hunk, newLines, PatchError, type Section } from './syntax.ts'

/** One file, followed through all the sections that touch it. Its paths are real ones. */
export interface PlannedFile {
  /** Where it is now. Absent for a new file. */
  from?: string
  /** Where it ends up. Absent for a deleted file. */
  to?: string
  /** Absent for a new file, and for one that is moved or deleted and is not text. */
  original?: TextFile
  text?: string
  /** The new content, if that differs from the old. */
  bytes?: Buffer
  /** Describes the encoding of `bytes`, unless that is UTF-8. */
  encoding?: string
  executable?: boolean
}

interface Options {
  locate?: Locate
  /** The encoding of every file in the patch. */
  encoding?: string
}

/** Works out what a patch would do, and changes nothing. Throws a `PatchError` unless all of it fits. */
export async function planPatch(sections: Section[], cwd: string, options: Options = {}): Promise<PlannedFile[]> {
  const planner = new Planner(cwd, options.locate ?? locateExactly, options.encoding)
  try {
    for (const section of sections) await planner.take(section)
    return await planner.finish()
  } catch (error) {
    throw error instanceof PatchError ? error : new PatchError('unusable-file', errorMessage(error))
  }
}

/** Git counts a byte-order mark as a part of the first line. */
function withoutBom(hunk: Hunk): Hunk {
  return { ...hunk, lines: hunk.lines.map((line) => ({ ...line, text: line.text.replace(/^\ufeff/, '') })) }
}

class Planner {
  private readonly files: PlannedFile[] = []
  /** What the sections so far have left at each path that they touched. */
  private readonly tree = new Map<string, PlannedFile | undefined>()
  private readonly inodes = new Map<string, string>()
  private readonly display: (path: string) => string

  constructor(
    private readonly cwd: string,
    private readonly locate: Locate,
    private readonly encoding: string | undefined,
  ) {
    const root = realPath(cwd)
    this.display = (path) => displayPath(root, path)
  }

  async take(section: Section): Promise<void> {
    const entry = this.entryOf(section.path)
    const file = section.action === 'add' ? this.add(entry, section) : await this.change(entry, section)
    file.executable = section.executable ?? file.executable
  }

  async finish(): Promise<PlannedFile[]> {
    for (const file of this.files) {
      const { to, text, original } = file
      if (!to || text === undefined || text === original?.text) continue
      const name = this.display(to)
      const like = original ?? (await newFile({ path: to, name, encoding: this.encoding }))
      file.bytes = encode(like.bom.length > 0 && !original ? text.replace(/^\ufeff/, '') : text, like, name)
      file.encoding = describeEncoding({ ...like, text })
    }
    return this.files.filter(({ from, to, bytes, executable }) => from !== to || bytes || executable !== undefined)
  }

  private entryOf(typed: string): string {
    if (typed.endsWith('/')) throw new Error(`${typed} names a folder. Name a file in it.`)
    const entry = realEntry(resolvePath(this.cwd, typed))
    const tilde = tildeAdvice(entry)
    if (tilde) throw new Error(`${typed} cannot be used. ${tilde}`)
    return entry
  }

  private stat(path: string): Stats | undefined {
    try {
      return lstatSync(path)
    } catch (error) {
      if (/^(ENOENT|ENOTDIR)$/.test(errorCode(error) ?? '')) return undefined
      throw explain(error, 'open', path, this.display)
    }
  }

  private assertFree(path: string, advice: string): void {
    if (this.tree.has(path) ? this.tree.get(path) : this.stat(path)) {
      throw new PatchError('path-exists', `${this.display(path)} already exists. ${advice}`)
    }
  }

  /** Whether `path` exists only because the disk ignores case, and so finds the file at `other`. */
  private isOtherSpelling(path: string, other: string): boolean {
    if (this.tree.has(path) || path.toLowerCase() !== other.toLowerCase() || dirname(path) !== dirname(other))
      return false
    return !readdirSync(dirname(path)).includes(basename(path))
  }

  private add(path: string, { hunks }: Section): PlannedFile {
    this.assertFree(path, 'Update it, or choose another name.')
    const lookalike = lookalikeAdvice(path, this.display)
    if (lookalike) throw new PatchError('path-exists', `${this.display(path)} cannot be added. ${lookalike}`)
    const text = hunks
      .flatMap(newLines)
      .map((line) => (line.unterminated ? line.text : `${line.text}\n`))
      .join('')
    // Deleting a file and adding it again is how models rewrite one, so it keeps its mode and its style.
    let file = this.files.find(({ from, to, original }) => from === path && !to && original)
    if (file?.original) {
      const { text: stored, bom } = file.original
      const { normalize, lineEndOf } = lineRules(stored)
      const typed = normalize(bom.length > 0 ? text.replace(/^\ufeff/, '') : text)
      Object.assign(file, { to: path, text: restyle(typed, stored, lineEndOf(stored) ?? '\n') })
    } else {
      file = { to: path, text }
      this.files.push(file)
    }
    this.tree.set(path, file)
    return file
  }

  private async change(entry: string, { action, hunks, moveTo }: Section): Promise<PlannedFile> {
    const name = this.display(entry)
    const isLink = !this.tree.has(entry) && this.stat(entry)?.isSymbolicLink()
    if (isLink && moveTo) throw new Error(`${name} is a link. Move it with \`mv\` in a shell, or name the real file.`)
    const path = isLink && action === 'update' ? realPath(entry) : entry
    const file = await this.open(path)

    if (hunks.length > 0 && !(isLink && action === 'delete')) {
      // If the file could not be read as text, read it again to throw the error that explains why.
      const stored = file.text ?? (await readText(file.from ?? path, this.display, this.encoding)).text
      const typed = file.original?.bom.length ? hunks.map(withoutBom) : hunks
      file.text = applyHunks(stored, typed, path, name, this.locate)
      if (action === 'delete' && file.text !== '') {
        const message = `${name} has lines that its deletion does not list. Read it, and list them all.`
        throw new PatchError('no-match', message)
      }
    }
    const destination = action === 'delete' ? undefined : moveTo ? this.entryOf(moveTo) : path
    if (destination === path) return file
    this.tree.set(path, undefined)
    if (destination) {
      if (!this.isOtherSpelling(destination, path))
        this.assertFree(destination, `Delete it first, or move ${name} elsewhere.`)
      this.tree.set(destination, file)
    }
    file.to = destination
    return file
  }

  private async open(path: string): Promise<PlannedFile> {
    const name = this.display(path)
    const known = this.tree.get(path)
    if (known) return known
    if (this.tree.has(path))
      throw new Error(`${name} is gone after an earlier part of the patch. Change it before that.`)
    const stats = this.stat(path)
    if (!stats) throw new Error(`${name} does not exist. ${missingAdvice(path, this.display)}`)
    if (stats.isDirectory()) throw new Error(`${name} is a folder. Name each file in it.`)
    const inode = `${stats.dev}:${stats.ino}`
    const hardLink = stats.nlink > 1 && this.inodes.get(inode)
    if (hardLink) throw new Error(`${name} and ${hardLink} are one file under two names. Patch one of them at a time.`)
    this.inodes.set(inode, name)

    const original = stats.isFile()
      ? await readText(path, this.display, this.encoding).catch(() => undefined)
      : undefined
    const file = { from: path, to: path, original, text: original?.text }
    this.files.push(file)
    this.tree.set(path, file)
    return file
  }
}

import { readdirSync, readlinkSync, type Stats, statSync } from 'node:fs'
import { dirname, isAbsolute, join, relative, sep } from 'node:path'
import { attempt } from '@belay/errors'
import { isWithin, readSettingsFile, realEntry, realPath, resolvePath, tryLstat } from '@belay/paths'
import type { Budget } from './limits.ts'

const MAX_LINKS = 8

/**
 * The file system as it is, together with what earlier parts of the command may have done to it.
 * Those parts may fail or be skipped, so an answer covers both cases.
 */
export class Disk {
  private readonly written = new Set<string>()
  private readonly removed = new Set<string>()
  private readonly links = new Map<string, Set<string>>()
  /** Maps each copy to its sources, because a copy contains the same links as its source. */
  private readonly copies = new Map<string, Set<string>>()
  private unknown = false

  constructor(private readonly budget: Budget) {}

  /** Increases whenever a change is noted, so a loop can tell when another round adds nothing. */
  get version(): number {
    return this.written.size + this.removed.size + this.links.size + this.copies.size + Number(this.unknown)
  }

  noteWrite(path: string): void {
    this.budget.spend(2)
    this.written.add(realEntry(path)).add(realPath(path))
  }

  noteRemoval(path: string): void {
    this.removed.add(realEntry(path))
  }

  noteUnknown(): void {
    this.unknown = true
  }

  noteLink(path: string, target: string): void {
    const entry = realEntry(path)
    this.links.set(entry, (this.links.get(entry) ?? new Set<string>()).add(target))
  }

  noteCopy(path: string, origin: string): void {
    // Only a link, or a folder that may hold one, changes where a later path leads.
    const plain = this.entry(origin)?.isFile() ?? true
    if (plain && this.links.size + this.copies.size === 0) return
    const entry = realEntry(path)
    this.copies.set(entry, (this.copies.get(entry) ?? new Set<string>()).add(realEntry(origin)))
  }

  stat(path: string): Stats | undefined {
    this.budget.spend()
    return attempt(() => statSync(path, { throwIfNoEntry: false }))
  }

  entry(path: string): Stats | undefined {
    this.budget.spend()
    return tryLstat(path)
  }

  isFolder(path: string): boolean {
    return this.stat(path)?.isDirectory() ?? false
  }

  /** The text of a small regular file, or else nothing. */
  text(path: string): string {
    this.budget.spend()
    return readSettingsFile(path)
  }

  /** The names in a folder, including those that earlier parts of the command may have created. */
  list(folder: string): string[] {
    const names = attempt(() => readdirSync(folder)) ?? []
    this.budget.spend(1 + (names.length + this.written.size) / 20)
    const real = realPath(folder)
    const made = [...this.written].filter((path) => path !== real && isWithin(real, path))
    return [...new Set([...names, ...made.map((path) => relative(real, path).split(sep)[0] ?? '')])]
  }

  /** Whether a folder may by now hold names that `list` does not give. */
  mayHaveGrown(folder: string): boolean {
    return this.unknown || this.covers(this.written, realPath(folder))
  }

  mayBeNew(path: string): boolean {
    const real = realEntry(path)
    return this.mayHaveGrown(path) || [...this.written].some((written) => written.startsWith(real + sep))
  }

  wasWritten(path: string): boolean {
    return this.written.has(realPath(path))
  }

  mayBeGone(path: string): boolean {
    return this.unknown || this.wasRemoved(path)
  }

  wasRemoved(path: string): boolean {
    if (this.removed.size === 0) return false
    return [path, realEntry(path), realPath(path)].some((form) => this.covers(this.removed, form))
  }

  /** Every path that the absolute `path` may lead to. A last link is followed only on request. */
  resolve(path: string, follow: boolean, depth = 0): string[] {
    const names = path.split('/').filter((name) => name && name !== '.')
    this.budget.spend(1 + names.length ** 2 / 100)
    const plain = this.links.size + this.copies.size === 0 && (this.removed.size === 0 || !names.includes('..'))
    if (plain || !path.startsWith('/')) return [resolvePath('/', path)]
    let found = ['/']
    for (const [index, name] of names.entries()) {
      const next = found.flatMap((folder) => {
        this.budget.spend(0.5)
        if (name === '..') return [dirname(realPath(folder)), ...(this.wasRemoved(folder) ? [dirname(folder)] : [])]
        const entry = join(folder, name)
        if (depth >= MAX_LINKS || (index === names.length - 1 && !follow)) return [entry]
        const real = realEntry(entry)
        const targets = this.targets(real).map((to) => (isAbsolute(to) ? to : `${dirname(real)}/${to}`))
        return [entry, ...targets.flatMap((target) => this.resolve(target, true, depth + 1))]
      })
      found = [...new Set(next)]
    }
    return found
  }

  /** The possible targets of a link at `entry`. */
  private targets(entry: string, depth = 0): string[] {
    this.budget.spend(this.copies.size / 20)
    const present = this.entry(entry)?.isSymbolicLink() ? attempt(() => readlinkSync(entry)) : undefined
    const copied = [...(depth < MAX_LINKS ? this.copies : [])]
      .filter(([copy]) => entry === copy || entry.startsWith(copy + sep))
      .flatMap(([copy, origins]) => [...origins].map((origin) => origin + entry.slice(copy.length)))
      .flatMap((origin) => this.targets(origin, depth + 1))
    return [...new Set([...(present ? [present] : []), ...(this.links.get(entry) ?? []), ...copied])]
  }

  private covers(folders: ReadonlySet<string>, path: string): boolean {
    return folders.has(path) || (dirname(path) !== path && this.covers(folders, dirname(path)))
  }
}

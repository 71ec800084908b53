// Which paths undo covers. All paths here are relative to the workspace.

import { isAbsolute, relative, sep } from 'node:path'
import { holdingTracked, repositoryOf } from '@belay/git'
import { ancestors, inspect, isUnder } from './disk.ts'
import { compilePatterns, type Patterns } from './patterns.ts'
import { looksRebuildable } from './rebuildable.ts'
import { databaseOf, filesOf } from './sqlite.ts'

export const MEGABYTE = 1024 * 1024

/** Larger files are covered only while there is room. */
export const FIRM_SIZE = 50 * MEGABYTE

/** Why a path is not covered. `words.ts` says what each means. */
export type Why =
  | 'outside'
  | 'credentials'
  | 'git'
  | 'too-large'
  | 'no-room'
  | 'over-total'
  | 'excluded'
  | 'rebuildable'
  | 'unreadable'
  | 'unsteady'
  | 'too-long'

/** Whether changing a path that is uncovered for this reason could lose someone's work. */
export function isLosable({ why }: { why: Why }): boolean {
  return why !== 'git' && why !== 'rebuildable' && why !== 'outside'
}

export interface Limits {
  maxFileMb: number
  maxTotalMb: number
  include: string[]
  exclude: string[]
}

/** By folder: whether it holds a tracked file, and the state of git's index when that was asked. */
export type TrackedAnswers = Record<string, { index: string; tracked: boolean }>

export class Rules {
  readonly maxFileSize: number
  readonly maxTotalSize: number
  /** With no patterns, only a change in size can make a covered file uncovered. */
  readonly hasNoPatterns: boolean

  private constructor(
    readonly root: string,
    readonly limits: Limits,
    /** The paths that are never covered, such as Belay's own state in case that lies in the workspace. */
    private readonly apart: ReadonlyMap<string, Why>,
    private readonly include: Patterns,
    private readonly exclude: Patterns,
  ) {
    this.hasNoPatterns = limits.include.length + limits.exclude.length === 0
    this.maxFileSize = limits.maxFileMb * MEGABYTE
    this.maxTotalSize = limits.maxTotalMb * MEGABYTE
  }

  /** `apart` has absolute paths. */
  static async create(root: string, apart: [path: string, why: Why][], limits: Limits): Promise<Rules> {
    const inner = new Map(apart.map(([path, why]) => [relative(root, path).replaceAll(sep, '/'), why]))
    return new Rules(root, limits, inner, await compilePatterns(limits.include), await compilePatterns(limits.exclude))
  }

  absolute(path: string): string {
    if (isAbsolute(path)) return path
    return path === '' ? this.root : this.root.endsWith(sep) ? this.root + path : this.root + sep + path
  }

  isIncluded(path: string, isFolder = false): boolean {
    return this.include.matches(path, isFolder)
  }

  /** Whether an uncovered folder must be entered all the same, since `include` names something in it. */
  holdsIncluded(folder: string): boolean {
    return this.include.bases.some((base) => isUnder(folder, base) || isUnder(base, folder))
  }

  /** Why a path is not covered, going by its name and size, or by the reason that it inherits from its folder. */
  judge(path: string, isFolder: boolean, size: number, inherited?: Why): Why | undefined {
    if (path.endsWith('.git') && (path.length === 4 || path.endsWith('/.git'))) return 'git'
    const apart = this.apart.get(path)
    if (apart) return apart
    if (this.isIncluded(path, isFolder)) return undefined
    if (inherited) return inherited
    if (this.exclude.matches(path, isFolder)) return 'excluded'
    return size > this.maxFileSize ? 'too-large' : undefined
  }

  /** Whether a file is one of the large ones that are covered only while there is room. */
  needsRoom(path: string, size: number): boolean {
    return size > FIRM_SIZE && !this.isIncluded(path)
  }

  /** Whether a tool could make the folder again, provided that it holds no tracked file. */
  looksRebuildable(path: string, names?: string[], siblings?: string[]): boolean {
    return looksRebuildable(this.absolute(path), names, siblings) && !this.isIncluded(path, true)
  }

  /** Those of `folders` that hold a tracked file. Git is asked only where `answers` is out of date. */
  async tracked(folders: string[], answers: TrackedAnswers): Promise<Set<string>> {
    const toAsk = new Map<string, { folder: string; inner: string; index: string }[]>()
    for (const folder of folders) {
      const repository = repositoryOf(this.absolute(folder))
      const stats = repository && inspect(`${repository.gitDir}/index`)
      const index = `${repository?.root} ${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`
      const inner = repository ? relative(repository.root, this.absolute(folder)).replaceAll(sep, '/') : ''
      if (answers[folder]?.index === index) continue
      // A folder that is a repository of its own is somebody's work.
      answers[folder] = { index, tracked: repository !== undefined && inner === '' }
      if (!repository || !stats || inner === '') continue
      const questions = toAsk.get(repository.root) ?? []
      questions.push({ folder, inner, index })
      toAsk.set(repository.root, questions)
      delete answers[folder]
    }
    for (const [repository, questions] of toAsk) {
      const paths = questions.map(({ inner }) => inner)
      const holding = await holdingTracked(repository, paths)
      for (const { folder, inner, index } of questions) answers[folder] = { index, tracked: holding.has(inner) }
    }
    return new Set(folders.filter((folder) => answers[folder]?.tracked))
  }

  /** Why one path is not covered, whether or not it exists. Only a snapshot can tell `over-total`, `no-room` and `unsteady`. */
  async why(path: string, answers: TrackedAnswers): Promise<Why | undefined> {
    let why: Why | undefined
    for (const step of path === '' ? [] : [...ancestors(path), path]) {
      const absolute = this.absolute(step)
      const stats = inspect(absolute)
      const isFolder = step !== path || stats?.isDirectory() === true
      why = this.judge(step, isFolder, stats?.isFile() ? this.effectiveSize(step, stats.size) : 0, why)
      if (why === 'git' || why === 'outside') return why
      if (why || !stats?.isDirectory()) continue
      if (!this.looksRebuildable(step)) continue
      if (!(await this.tracked([step], answers)).has(step)) why = 'rebuildable'
    }
    return why
  }

  /** A database and its side files are covered together or not at all, so each counts with the size of the largest. */
  effectiveSize(path: string, size: number): number {
    const others = filesOf(databaseOf(path)).filter((other) => other !== path)
    return Math.max(size, ...others.map((other) => inspect(this.absolute(other))?.size ?? 0))
  }
}

import type { Head, Move } from '@belay/git'
import { isUnder } from './disk.ts'
import { type Change, differs, type Entry, type FileEntry } from './entry.ts'
import type { RepositoryStep } from './git/changes.ts'
import type { GitReach } from './git/ownership.ts'
import type { Why } from './rules.ts'
import type { Gap, Tree } from './tree.ts'

/** The call that a step belongs to. */
export interface Origin {
  session: string
  call: string
  /** One line that tells a person what it was. */
  title: string
}

/** What one call, one undo or one redo changed on disk. Steps are numbered across the workspace. */
export interface Step extends Origin {
  number: number
  /** `cut-short`: its end was never seen. `background`: a task made it after its call had returned. */
  kind: 'call' | 'cut-short' | 'background' | 'undo' | 'redo'
  began: number
  ended: number
  changes: Change[]
  /** What it changed that undo cannot bring back. */
  uncovered: { path: string; why: Why }[]
  /** The versions that files had while it was open, and that it may have destroyed. Oldest first. */
  between?: Version[]
  /** The calls with unknown effects that were still running when it ended. They may have made what it did not predict. */
  overlaps?: (Origin & Pick<Step, 'began'>)[]
  /** Set if a later walk found these writes. The step belongs right after number `follows`, and `completes` that one if it is the call's own. */
  late?: { follows: number; completes: boolean }
  /** The session whose agent made this undo or redo. Absent if the user did. */
  by?: string
  /** What it did to the refs, the stashes and the index of the workspace's repository. */
  repository?: RepositoryStep
  /** Where HEAD stood. Absent outside a repository. */
  git?: { before?: Head; after?: Head; moves: Move[] }
}

export interface Version {
  path: string
  entry: FileEntry
  /** The call's footprint names the path. */
  named?: true
}

/** What was at some paths, one by one. */
export interface SavedPaths {
  known: { path: string; entry?: Entry }[]
  /** The paths that are not covered, each with what tells whether it has changed. */
  uncovered: (Gap & { path: string })[]
}

/** What was at and under some absolute paths outside the workspace. */
export interface Outside extends SavedPaths {
  roots: string[]
}

/** The repository's part of an open step. Its files are kept beside the step's. */
export interface OpenRepository extends GitReach {
  /** Absent where the files were too fresh to rule out a change that leaves their times as they are. */
  stamps: Partial<Record<'view' | 'index', string>>
  /** The folder that keeps the repository safe from a sandboxed script. */
  loan?: string
}

/** A step that has its before, and waits for its after. */
export interface OpenStep extends Origin {
  /** The process that will end it. Absent when another agent executes the call, and any process may. */
  owner?: string
  background?: true
  /** It is a supervised task, whose worker records no steps of its own. */
  encloses?: true
  began: number
  /** The number of the last step that had ended when it began. */
  after: number
  head?: Head
  /** The paths that its footprint named. */
  predicted: string[]
  /** Those are all that it can change, since it runs no unknown program. */
  fullyKnown?: boolean
  /** It is fully known, and writes nothing. */
  onlyDeletes?: boolean
  /** Files that a process held open for writing when it began. @internal */
  held?: string[]
  /** Its footprint deletes something outside the workspace. */
  deletesOutside?: boolean
  /** What was at each path, if the call's paths are known. Otherwise a whole tree is kept beside this record. */
  known?: SavedPaths['known']
  uncovered: SavedPaths['uncovered']
  outside?: Outside
  repository?: OpenRepository
  /** Its executor never reported its end, so the person may have refused it. */
  mayNotHaveRun?: boolean
  /** Its first hour has been recorded, and it may never have run. It stays open, since a prompt can wait for longer. */
  overdue?: true
}

/** A step that has ended, but may have written something that gave no event. Its tree is kept until a full walk. */
export interface UnverifiedStep extends OpenStep, Required<Pick<Step, 'late'>> {
  ended: number
}

/** What the workspace holds at the end of a step, against what it held at the start. */
export interface Seen extends Pick<Step, 'changes' | 'uncovered'>, Pick<OpenStep, 'known'> {
  look(path: string): Change
  tree?: Tree
  /** When the walk began, if the watcher narrowed it. */
  narrowedAt?: number
}

/** The numbers of the steps that these changes, of files and of git, revert. */
export function revertedBy(...changes: (Pick<Change, 'reverts'>[] | undefined)[]): number[] {
  return [...new Set(changes.flatMap((some = []) => some.flatMap(({ reverts = [] }) => reverts)))]
}

/** Whether a step has changed something at or under a path. */
export function touches({ changes }: Step, folder: string): boolean {
  return changes.some((change) => isUnder(folder, change.path) && differs(change))
}

export function isAgents({ kind }: Step): boolean {
  return kind !== 'undo' && kind !== 'redo'
}

export type OpenKey = Pick<OpenStep, 'session' | 'call' | 'background'> & { ended?: number }

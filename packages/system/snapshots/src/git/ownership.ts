// Refs are shared by all worktrees, and people commit while an agent's tests run. So a change to git is a call's only if that
// call could have made it.
import { existsSync } from 'node:fs'
import { actionOf, type Call, type ExecEffect, isChange } from '@belay/hooks'
import type { Owner } from '../entry.ts'
import { type GitChange, isLocal } from './changes.ts'
import { seemsToUseGit } from './scripts.ts'
import { headOf, STAGED, STASH, type View } from './view.ts'

/** What a call is expected to do to git. What else it changes there is only perhaps its doing. */
export interface GitReach {
  /** It runs a script or a tool that changes git, and so may change anything. */
  anything?: true
  /** That script is sandboxed, and the sandbox would not open the repository to it otherwise. */
  lends?: true
  /** `head` is HEAD, its branch, the index and any operation under way. */
  moves?: 'head' | 'index'
  /** How many `git commit` commands it has, if nothing else in it can commit. */
  commits?: number
  /** The words of its git commands, which name the other refs that it changes. One that ends in a slash names all below. */
  words: string[]
}

const ONLY_REFS =
  /^git (tag|branch|fetch|push|notes|replace|remote|worktree|gc|pack-refs|config|clean|stash (drop|clear))\b/
const MAY_COMMIT = /^git (merge|cherry-pick|revert|rebase|am|pull|bisect)\b/
const ONLY_INDEX = /^git (add|rm|mv|restore|apply|update-index|read-tree|sparse-checkout|stash)\b/
/** The refs that a command changes though it names none, or none that can be read beforehand. */
const UNNAMED: [command: RegExp, refs: string][] = [
  [/^git (fetch|pull)\b|^git tag\b.*[^\w\s./@+=-]/s, 'refs/tags/'],
  [/ --update-refs|^git (branch|update-ref)\b.*[^\w\s./@~^+=-]/s, 'refs/heads/'],
  [/^git notes\b/, 'refs/notes/'],
  [/^git replace\b/, 'refs/replace/'],
  [/^git filter-/, 'refs/'],
]

const inGitFolder = (path: string): boolean => /[/\\]\.git([/\\]|$)/.test(path)

/** Undefined if the call cannot write to the repository. */
export function gitReachOf(call: Call): GitReach | undefined {
  const { footprint } = call
  const confinement = call.confinement === 'none' ? undefined : call.confinement
  const writers = footprint.flatMap((effect, index) =>
    effect.kind === 'write' && effect.git
      ? (footprint.slice(0, index).findLast((other) => other.kind === 'exec') ?? [])
      : [],
  )
  const runsUnknown = footprint.some(
    (effect) => effect.kind === 'unknown' || (effect.kind === 'exec' && effect.risk?.kind === 'remote'),
  )
  const anything = (runsUnknown && seemsToUseGit(call)) || undefined
  const isOpened = [...footprint.filter(isChange).map(({ path }) => path), ...(confinement?.allowedPaths ?? [])].some(
    inGitFolder,
  )
  if (writers.length === 0 && !anything && !isOpened && (!runsUnknown || confinement?.required)) return undefined

  const lineOf = (exec: ExecEffect): string => `${actionOf(exec)} ${exec.argv.slice(1).join(' ')}`
  const movesHead = (exec: ExecEffect): boolean =>
    /^git branch\b.* (-[mM]|--move)\b|^git stash\b.* branch /.test(lineOf(exec)) ||
    !(ONLY_REFS.test(actionOf(exec)) || ONLY_INDEX.test(actionOf(exec)))
  const unnamed = UNNAMED.flatMap(([command, refs]) => (writers.some((exec) => command.test(lineOf(exec))) ? refs : []))
  return {
    anything,
    commits:
      anything || writers.some((exec) => MAY_COMMIT.test(actionOf(exec)))
        ? undefined
        : writers.filter((exec) => actionOf(exec) === 'git commit').length,
    lends: (anything && writers.length === 0 && confinement?.required && confinement.workspaceWritable) || undefined,
    moves: writers.some(movesHead)
      ? 'head'
      : writers.some((exec) => !ONLY_REFS.test(actionOf(exec)))
        ? 'index'
        : undefined,
    words: [
      ...new Set([
        ...writers.flatMap(({ argv }) => argv.slice(1).filter((word) => word.length < 256 && !word.endsWith('/'))),
        ...unnamed,
      ]),
    ],
  }
}

export function ownerOf(
  { key, before, after }: GitChange,
  { anything, moves, words }: GitReach,
  [old, now]: [View, View],
): Owner {
  const worktree = old.elsewhere.get(key)
  const hasGoneWithWorktree = worktree !== undefined && !after && !existsSync(worktree)
  if (hasGoneWithWorktree)
    return anything || words.length === 0 || words.includes('worktree') || words.includes('branch') ? 'call' : 'perhaps'
  // No worktree deletes the branch that it is on, but a script can.
  if (worktree !== undefined && !after && anything) return 'perhaps'
  if (now.elsewhere.has(key) || (worktree !== undefined && existsSync(worktree))) return 'nobody'
  if (key.startsWith(STASH)) {
    const [, branch] = /\t(?:WIP on|On) ([^:]+):/.exec(after ?? '') ?? []
    if (now.elsewhere.has(`refs/heads/${branch}`)) return 'nobody'
    const isHere =
      branch === undefined ||
      [old, now].some(({ values }) => (headOf(values).branch ?? 'refs/heads/(no branch)') === `refs/heads/${branch}`)
    if (!isHere && !words.includes(branch)) return 'perhaps'
    const isAutomatic = moves === 'head' && (before ?? after)?.endsWith('\tautostash')
    return anything || isAutomatic || words.includes('stash') ? 'call' : 'perhaps'
  }
  const name = key.replace(/^refs\/(heads|tags)\//, '')
  // As in `feat`, `origin/feat`, `main:feat` and `-Bfeat`.
  const names = (word: string): boolean => word.endsWith(name) && /^$|[/:=]$|^-\w$/.test(word.slice(0, -name.length))
  const isNamed = words.some((word) => (word.endsWith('/') ? key.startsWith(word) : names(word)))
  const isHead = isLocal(key) || [old, now].some(({ values }) => headOf(values).branch === key)
  const isMoved = key.startsWith(STAGED) ? moves !== undefined : (isHead && moves === 'head') || isNamed
  return anything || isMoved ? 'call' : 'perhaps'
}

// Which changes count against the budget.

import { existsSync, readdirSync, statSync } from 'node:fs'
import { dirname, join, posix, relative, sep } from 'node:path'
import { attempt } from '@belay/errors'
import { entries, git, ignoredPaths, repositoryOf, uncommittedPaths } from '@belay/git'
import type { Step } from '@belay/snapshots'
import { BASELINE_FILE } from './baseline.ts'

const NEAREST = 15
const TEST =
  /(^|\/)(tests?|specs?|__tests__|__mocks__|__snapshots__|testdata|e2e)\/|(^|\/)(test_[^/]*\.py|conftest\.py|tests?\.\w+)$|[._-](test|spec)s?(-d)?\.\w+$|[a-z]Tests?\.(java|kt|cs|php|swift)$/
const LOCKFILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.(work\.)?sum|[^/]+\.(lock|lockb|lockfile))$/

/** Tests and lockfiles do not count, so that the budget is never a reason to skip them. */
export function isExempt(path: string): boolean {
  return TEST.test(path) || LOCKFILE.test(path) || path === BASELINE_FILE
}

/** Groups workspace-relative paths by the repository that holds them, or under the workspace if none does. */
function byRepository(workspace: string, paths: string[]) {
  const roots = new Map<string, string | undefined>()
  const groups = new Map<string | undefined, Map<string, string>>()
  for (const path of paths) {
    const folder = dirname(join(workspace, path))
    if (!roots.has(folder)) roots.set(folder, repositoryOf(folder)?.root)
    const root = roots.get(folder)
    const inner = relative(root ?? workspace, join(workspace, path)).replaceAll(sep, '/')
    groups.set(root, (groups.get(root) ?? new Map<string, string>()).set(inner, path))
  }
  return [...groups].map(([root, inner]) => ({ root: root ?? workspace, isRepository: root !== undefined, inner }))
}

/** Asking git about one path costs as much as asking about many, and the next edit is often in the same folder. */
export function withSiblings(workspace: string, paths: string[]): string[] {
  const [path] = paths
  if (path === undefined || paths.length > 1) return paths
  const folder = posix.dirname(path)
  const items = attempt(() => readdirSync(join(workspace, folder), { withFileTypes: true })) ?? []
  const files = items.filter((item) => item.isFile()).map(({ name }) => posix.join(folder, name))
  const first = Math.max(0, files.indexOf(path) - NEAREST)
  return [...new Set([path, ...files.slice(first, first + 2 * NEAREST)])]
}

export async function ignoredAmong(workspace: string, paths: string[]): Promise<Set<string>> {
  const found = byRepository(workspace, paths).map(async ({ root, isRepository, inner }) =>
    (await ignoredPaths(root, isRepository, [...inner.keys()])).flatMap((path) => inner.get(path) ?? []),
  )
  return new Set((await Promise.all(found)).flat())
}

/** Whether all of these files are committed and unmodified. */
export async function areCommitted(workspace: string, paths: string[]): Promise<boolean> {
  for (const { root, isRepository, inner } of byRepository(workspace, paths)) {
    const status = isRepository && (await uncommittedPaths(root))
    if (!status || status.some((path) => inner.has(path))) return false
  }
  return true
}

/**
 * Returns a test for the paths that a checkout, pull, merge or clone wrote in this step. A reset of the session's `own`
 * changes is left out, so that it counts as a revert.
 */
export async function writtenByGit(
  workspace: string,
  step: Step,
  own: (path: string) => boolean,
): Promise<(path: string) => boolean> {
  const between = async (range: string): Promise<string[]> =>
    entries(await git(workspace, ['diff', '--name-only', '-z', '--no-renames', '--relative', range, '--']))
  const { before, after, moves = [] } = step.git ?? {}
  const fromGit: string[][] = []
  for (const { how, from, to } of moves) {
    if (from === to || how === 'commit' || how === 'revert') continue
    const paths = /^0+$/.test(from)
      ? entries(await git(workspace, ['ls-tree', '-r', '--name-only', '-z', to]))
      : await between(`${from}..${to}`)
    fromGit.push(how === 'reset' ? paths.filter((path) => !own(path)) : paths)
  }
  if (after?.merging !== before?.merging) {
    // A merge that stops short of its commit does not move HEAD, and neither does aborting it.
    const { commit, merging } = after?.merging ? after : (before ?? {})
    fromGit.push(await between(`${commit}...${merging}`))
  }
  const made = step.changes.filter((change) => !change.before && change.after?.type === 'folder')
  const clones = made.filter(({ path }) => isCheckout(join(workspace, path, '.git')))
  const paths = new Set(fromGit.flat())
  return (path) => paths.has(path) || clones.some((clone) => path.startsWith(`${clone.path}/`))
}

/** A clone has packed refs from the start, and a submodule or a linked worktree has a file for its `.git`. */
function isCheckout(dotGit: string): boolean {
  return existsSync(dotGit) && (existsSync(join(dotGit, 'packed-refs')) || statSync(dotGit).isFile())
}

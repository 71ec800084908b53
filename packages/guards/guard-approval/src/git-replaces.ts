// Git stops half way, often with status 0, at a file that the sandbox keeps read-only. So each file that a git command may have
// to replace is either opened to it, or asked about first.
import { basename, join } from 'node:path'
import { entries, git, repositoryOf, uncommittedPaths } from '@belay/git'
import {
  actionOf,
  type ChangeEffect,
  type ExecEffect,
  type Footprint,
  isAllKnown,
  isChange,
  targetOf,
} from '@belay/hooks'
import { isWithin, tryLstat } from '@belay/paths'
import { mayReach } from '@belay/shell-syntax'
import { isLosable } from '@belay/snapshots'
import type { Locations } from './locations.ts'

export interface Replaced {
  /** Git has their content, and nothing else in the call could change them. */
  open: string[]
  ask: ChangeEffect[]
}

const DISCARDS_EDITS =
  /^git (stash\b(?! (pop|apply))|restore|reset\b.* --hard|(checkout|switch)\b.* (--|-[a-z]*[fpm][a-z]*|--(force|discard-changes|merge|patch))( |$)|checkout-index|read-tree)| --autostash/
/** A patch may be the agent's own, and so is no more trusted than an edit. */
const PATCHES = /^git (apply|am)\b/
const DISCARDS_UNTRACKED = /^git (clean|stash\b.* (-\w*[ua]\w*|--include-untracked|--all)( |$))/
/** What these bring in is not known until they run. */
const UNFORESEEABLE = /^(gh|glab) |^git (pull|am|bisect|submodule)| --(continue|skip|abort)/

const lineOf = (exec: ExecEffect): string => `${actionOf(exec)} ${exec.argv.slice(2).join(' ')}`

/** Whether `git checkout` may have been given this file, or a folder or pattern that holds it. */
function checksOut(exec: ExecEffect, path: string): boolean {
  const isName = (word: string): boolean =>
    /[*?[:]|^[./]+$/.test(word) || `${path}/`.includes(`/${word.replace(/^(\.*\/)+|\/$/g, '')}/`)
  return actionOf(exec).startsWith('git checkout') && exec.argv.slice(exec.argv.indexOf('checkout') + 1).some(isName)
}

/** The arguments with which git lists each file that a subcommand replaces, on its way too, when it is given `commit`. */
function listing(subcommand: string, commit: string): string[] {
  if (subcommand === 'rebase') return ['log', '--format=', `HEAD...${commit}`]
  if (subcommand === 'revert' || subcommand === 'cherry-pick') return ['log', '--format=', '-m', '--no-walk', commit]
  return ['diff', 'HEAD', commit]
}

function gitChanges(footprint: Footprint): { exec: ExecEffect; effect: ChangeEffect }[] {
  let exec: ExecEffect | undefined
  return footprint.flatMap((effect) => {
    if (effect.kind === 'exec') exec = effect
    return exec && isChange(effect) && effect.partial && /^(git|gh|glab) /.test(actionOf(exec)) ? { exec, effect } : []
  })
}

/** Which of `paths` differ in the commits that a command names. All, if that cannot be told. */
async function differing(root: string, exec: ExecEffect, paths: string[]): Promise<string[]> {
  if (UNFORESEEABLE.test(lineOf(exec))) return paths
  const [, subcommand = ''] = actionOf(exec).split(' ')
  const words = exec.argv.slice(exec.argv.indexOf(subcommand) + 1)
  const named = words
    .slice(0, words.includes('--') ? words.indexOf('--') : undefined)
    .map((word) => (word === '-' ? '@{-1}' : word))
  const isStash = subcommand === 'stash'
  const commits = isStash
    ? ['stash']
    : named.filter(
        (word, at) => !word.startsWith('-') && !/^-[bcBCm]$/.test(named[at - 1] ?? '') && !tryLstat(join(root, word)),
      )
  if (commits.length === 0 && /^(merge|rebase)$/.test(subcommand)) commits.push('@{upstream}')
  const outputs = await Promise.all(
    commits.map((commit) =>
      git(root, [...listing(subcommand, commit), '--name-only', '-z', '--no-renames', '--', ...paths]),
    ),
  )
  if (outputs.includes(undefined) && !isStash) return paths
  const changed = outputs.flatMap(entries).map((name) => join(root, name))
  return paths.filter((path) => changed.some((file) => isWithin(path, file)))
}

export async function replacedByGit(footprint: Footprint, locations: Locations): Promise<Replaced> {
  const { workspace } = locations
  const changes = gitChanges(footprint)
  const root = changes.length > 0 ? repositoryOf(workspace)?.root : undefined
  if (!root) return { open: [], ask: [] }
  const isReached = (path: string): boolean => changes.some(({ effect }) => isWithin(targetOf(effect), path))
  const guarded = [...new Set(locations.protectedPaths())].filter(
    (path) => isWithin(workspace, path) && tryLstat(path) && isReached(path),
  )
  const gaps = ((await locations.snapshots()?.gaps()) ?? []).flatMap((gap) =>
    isLosable(gap) && isReached(gap.path) ? gap.path : [],
  )
  const closed = [...guarded, ...gaps]
  if (closed.length === 0) return { open: [], ask: [] }

  const holding =
    (names: string[] = []) =>
    (path: string): boolean =>
      names.some((name) => isWithin(path, join(root, name)))
  const [listed, dirty] = await Promise.all([
    git(root, ['--literal-pathspecs', 'ls-files', '-z', '--', ...closed]),
    guarded.length > 0 ? uncommittedPaths(root, guarded) : [],
  ])
  const tracked = closed.filter(holding(entries(listed)))
  const asked = new Set<string>()
  for (const { exec, effect } of changes) {
    const line = lineOf(exec)
    const lost = guarded.filter((path) => {
      if (!tracked.includes(path))
        return DISCARDS_UNTRACKED.test(line) && (!effect.keepsIgnored || holding(dirty)(path))
      return (DISCARDS_EDITS.test(line) || checksOut(exec, path)) && holding(dirty)(path)
    })
    const isPatched = (path: string): boolean =>
      effect.only ? mayReach(effect.only, [basename(path)], false) : PATCHES.test(line)
    const patched = tracked.filter((path) => guarded.includes(path) && isPatched(path))
    const brought =
      isAllKnown(footprint) || effect.only || tracked.length === 0 ? [] : await differing(root, exec, tracked)
    for (const path of [...lost, ...patched, ...brought]) asked.add(path)
  }
  const isOpen =
    isAllKnown(footprint) &&
    changes.every(({ effect }) => !effect.only) &&
    footprint.every(
      (effect) => !isChange(effect) || !effect.partial || changes.some((change) => change.effect === effect),
    )
  return { open: [...(isOpen ? tracked : []), ...asked], ask: [...asked].map((path) => ({ kind: 'write', path })) }
}

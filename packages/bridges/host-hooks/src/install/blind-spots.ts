// The places in which some hosts do not run a project's hooks, while they do run the user's.
import { dirname } from 'node:path'
import { caller } from '@belay/caller'
import { repositoryOf } from '@belay/git'
import { realPath } from '@belay/paths'

/** A new worktree lacks the files that git does not track. */
export type BlindSpot = 'subfolder' | 'worktree' | 'new worktree'

const PLACES: Record<BlindSpot, string> = {
  subfolder: 'when it starts in a subfolder',
  worktree: 'in a linked worktree',
  'new worktree': 'in a linked worktree where you have not installed them too',
}

export function describeBlindSpots({ name, title }: { name: string; title: string }, spots: BlindSpot[]): string {
  const places = spots.map((spot) => PLACES[spot]).join(', or ')
  return `${title} runs no hooks of a project ${places}. \`belay install ${name} --user\` covers that`
}

/** Undefined unless the workspace is a linked worktree. */
export function mainCheckoutOf(workspace: string): string | undefined {
  const repository = repositoryOf(workspace)
  return repository && repository.gitDir !== repository.commonDir ? dirname(repository.commonDir) : undefined
}

/** Those that apply to a host which is started here. */
export function blindSpotsAt(workspace: string, spots: BlindSpot[], isInstalledHere: boolean): BlindSpot[] {
  const isLinked = mainCheckoutOf(workspace) !== undefined
  const applies = {
    subfolder: realPath(caller().cwd) !== workspace,
    worktree: isLinked,
    'new worktree': isLinked && !isInstalledHere,
  }
  return spots.filter((spot) => applies[spot])
}

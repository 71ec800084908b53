import { type ChangeEffect, makerOf } from '@belay/hooks'
import type { Concern, DecisionInput } from './concern.ts'
import { folderPermit, type Permit } from './memory.ts'
import { isAtOrUnder } from './path-resolver.ts'
import { gitFolderOf, gitProgramOf } from './protected.ts'

const STREAM = /^\/dev\/(null|zero|tty|stdout|stderr|fd\/\d+)$/

/** Why a write or a deletion needs an answer. The list is empty if undo covers it and the mode accepts that. */
export function changeConcerns(effect: ChangeEffect, input: DecisionInput): Concern[] {
  if (effect.kind === 'write' && STREAM.test(effect.path)) return []
  const { paths, policy, facts, footprint } = input
  const { real = effect.path, type, losses = [], scratch, isNew, neighbour } = facts?.get(effect) ?? {}
  const path = paths.resolve(real) ?? real
  const deletes = effect.kind === 'delete'
  const action = `This ${deletes ? 'deletes' : 'changes'} ${effect.partial ? 'files in ' : ''}${paths.display(path)}`
  const exactPermit = (rule: string, target = path): Permit => ({ rule, kind: effect.kind, subject: target })
  const broadPermit = (rule: string): Permit =>
    deletes || type === 'folder' || effect.partial ? exactPermit(rule) : folderPermit(rule, path, paths)
  const concern = (permit: Permit, reason: string, anchor?: string) => ({ effect, path, permit, reason, anchor })

  const guarded = findProtected(effect, path, input)
  if (guarded) {
    const relation = paths.contains(guarded, path) ? 'which' : `and ${paths.display(guarded)} in it`
    const reason = `${action}, ${relation} guards the agent or runs later on its own.`
    return [concern(exactPermit('protected-path'), reason, paths.contains(path, guarded) ? path : guarded)]
  }

  const byGit = effect.kind === 'write' && effect.git === true
  const gitFolder = byGit ? undefined : gitFolderOf(path)
  if (scratch || (isNew && !gitFolder)) return []
  // The workspace may be a subfolder of its repository.
  const ownRepository = byGit && type !== undefined && paths.contains(`${path}/..`, paths.workspace)
  if (!paths.contains(paths.workspace, path) && !ownRepository && !neighbour) {
    const reason = `${action}, which is outside the workspace.`
    return [concern(gitFolder ? exactPermit('git-folder') : broadPermit('outside-workspace'), reason, gitFolder)]
  }

  const found: Concern[] = []
  const root = neighbour ?? paths.workspace
  if (gitFolder) {
    const reason = `${action}, which holds git's records. Undo does not cover them.`
    // It would open git's hooks and settings to whatever asks next.
    const isWhole = effect.kind === 'write' && effect.retried && path === gitFolder
    found.push({ ...concern(exactPermit('git-folder'), reason, gitFolder), ...(isWhole && { onceOnly: true }) })
  } else if (!policy.undo && !byGit) {
    const reason = `${action}, and ${policy.whyNoUndo ?? 'undo is off'}.`
    found.push(concern(broadPermit('not-undoable'), reason, root))
  }
  for (const loss of gitFolder ? [] : losses) {
    const inner = paths.same(loss.path, path) ? ':' : `, and with it ${paths.display(loss.path)}:`
    const repository = gitFolderOf(loss.path)
    const permit = exactPermit(repository ? 'git-folder' : 'not-undoable', loss.path)
    const reason = `${action}${inner} undo does not cover that, because ${loss.why}.`
    found.push({ ...concern(permit, reason, repository ?? root), path: loss.path })
  }
  if (found.length > 0) return found

  if (policy.tier === 'read-only') {
    return [concern(broadPermit('read-only'), `${action}, and the tier is read-only.`, root)]
  }
  if (policy.mode !== 'ask') return []
  const command = makerOf(footprint, effect)
  return [{ ...concern(broadPermit('change'), `${action}, and the mode is ask.`), command }]
}

/** The protected path that a change touches, either as written or after following links. */
function findProtected(
  effect: ChangeEffect,
  real: string,
  { paths, protectedPaths }: DecisionInput,
): string | undefined {
  const guarded = protectedPaths()
  // Case is ignored on every platform, since the file system may ignore it.
  const within = (outer: string, inner: string): boolean => isAtOrUnder(outer.toLowerCase(), inner.toLowerCase())
  for (const path of new Set([real, paths.resolve(effect.path) ?? real])) {
    const around = gitProgramOf(path) ?? guarded.find((place) => within(place, path))
    if (around) return around
  }
  // Formatting or cleaning the whole workspace is ordinary work, and the sandbox keeps protected paths read-only.
  if (effect.partial || (effect.kind === 'write' && effect.worktree) || paths.isBroad(real)) return undefined
  return guarded.find((place) => within(real, place))
}

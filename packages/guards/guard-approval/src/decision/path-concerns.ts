import type { ChangeEffect } from '@belay/hooks'
import type { Case, Concern } from './concern.ts'
import { folderPermit, type Permit } from './memory.ts'
import { contains } from './places.ts'
import { gitFolderOf, gitProgramOf } from './protected.ts'

const STREAM = /^\/dev\/(null|zero|tty|stdout|stderr|fd\/\d+)$/

/** Why a write or a deletion needs an answer. Nothing, if undo covers it and the mode lets that suffice. */
export function changeConcerns(effect: ChangeEffect, subject: Case): Concern[] {
  if (effect.kind === 'write' && STREAM.test(effect.path)) return []
  const { places, policy, facts, footprint } = subject
  const { real = effect.path, type, losses = [], scratch } = facts?.get(effect) ?? {}
  const path = places.locate(real) ?? real
  const deletes = effect.kind === 'delete'
  const doing = `This ${deletes ? 'deletes' : 'changes'} ${effect.partial ? 'files in ' : ''}${places.show(path)}`
  const exactly = (rule: string, target = path): Permit => ({ rule, kind: effect.kind, subject: target })
  const broadly = (rule: string): Permit =>
    deletes || type === 'folder' || effect.partial ? exactly(rule) : folderPermit(rule, path, places)
  const concern = (permit: Permit, reason: string, anchor?: string) => ({ effect, path, permit, reason, anchor })

  const guarded = protectedPlace(effect, path, subject)
  if (guarded) {
    const relation = places.holds(guarded, path) ? 'which' : `and ${places.show(guarded)} in it`
    const reason = `${doing}, ${relation} guards the agent or runs later on its own.`
    return [concern(exactly('protected-path'), reason, places.holds(path, guarded) ? path : guarded)]
  }
  if (scratch) return []

  const byGit = effect.kind === 'write' && effect.git === true
  const gitFolder = byGit ? undefined : gitFolderOf(path)
  // The workspace may be a subfolder of its repository.
  const ownRepository = byGit && type !== undefined && places.holds(`${path}/..`, places.workspace)
  if (!places.holds(places.workspace, path) && !ownRepository) {
    const reason = `${doing}, which is outside the workspace, so it cannot be undone.`
    return [concern(gitFolder ? exactly('git-folder') : broadly('outside-workspace'), reason, gitFolder)]
  }

  const found: Concern[] = []
  if (gitFolder) {
    const reason = `${doing}, which holds git's records. Undo does not cover them.`
    found.push(concern(exactly('git-folder'), reason, gitFolder))
  } else if (!policy.undo && !byGit) {
    const reason = `${doing}, and ${policy.whyNoUndo ?? 'undo is off'}.`
    found.push(concern(broadly('not-undoable'), reason, places.workspace))
  } else if (!policy.undo && !byGit) {
    found.push(
      concern(broadly('not-undoable'), `${doing}, and ${policy.whyNoUndo ?? 'undo is off'}.`, places.workspace),
    )
  }
  for (const loss of gitFolder ? [] : losses) {
    const inner = places.same(loss.path, path) ? ':' : `, and with it ${places.show(loss.path)}:`
    const repository = gitFolderOf(loss.path)
    const permit = exactly(repository ? 'git-folder' : 'not-undoable', loss.path)
    const reason = `${doing}${inner} undo does not cover that, because ${loss.why}.`
    found.push({ ...concern(permit, reason, repository ?? places.workspace), path: loss.path })
  }
  if (found.length > 0) return found

  if (policy.tier === 'read-only') {
    return [concern(broadly('read-only'), `${doing}, and the tier is read-only.`, places.workspace)]
  }
  if (policy.mode !== 'ask') return []
  const command = footprint.slice(0, footprint.indexOf(effect)).findLast((other) => other.kind === 'exec')
  return [{ ...concern(broadly('change'), `${doing}, and the mode is ask.`), command }]
}

/** The protected place that a change touches, by the name that it uses or by where that leads. */
function protectedPlace(effect: ChangeEffect, real: string, { places, protectedPaths }: Case): string | undefined {
  const guarded = protectedPaths()
  // Case is ignored on every platform, since the file system may ignore it.
  const within = (outer: string, inner: string): boolean => contains(outer.toLowerCase(), inner.toLowerCase())
  for (const path of new Set([real, places.locate(effect.path) ?? real])) {
    const around = gitProgramOf(path) ?? guarded.find((place) => within(place, path))
    if (around) return around
  }
  // Formatting or cleaning the whole workspace is ordinary work, and the sandbox keeps these places from it.
  if (effect.partial || places.isBroad(real)) return undefined
  return guarded.find((place) => within(real, place))
}

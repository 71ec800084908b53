import type { Effect, Footprint } from '@belay/hooks'
import { realPath, resolvePath } from '@belay/paths'
import { parsePatch } from './parse.ts'
import { type PlannedFile, planPatch } from './plan.ts'

/**
 * What applying `patch` in the folder `cwd` would do. `arg` is the argument that holds the patch.
 * Throws a `PatchError` if the patch cannot be read. Files are read only when `content` is asked for.
 */
export function patchFootprint(patch: string, arg: string, cwd: string, encoding?: string): Footprint {
  const sections = parsePatch(patch)
  let plan: Promise<PlannedFile[]> | undefined
  const at = (typed: string): { path: string; patch: string } => ({ path: resolvePath(cwd, typed), patch: arg })
  const write = (typed: string, overwrites = false): Effect => ({
    kind: 'write',
    ...at(typed),
    ...(overwrites && { overwrites }),
    async content() {
      plan ??= planPatch(sections, cwd, { encoding }).catch(() => [])
      const real = realPath(at(typed).path)
      return (await plan).find(({ to }) => to === real)?.text
    },
  })

  const movedAway = new Set<string>()
  return sections.flatMap(({ action, path, moveTo }): Effect[] => {
    if (action === 'delete') return [{ kind: 'delete', ...at(path) }]
    if (action === 'add') return [write(path, !movedAway.has(at(path).path))]
    if (!moveTo || at(moveTo).path === at(path).path) return [write(path)]
    movedAway.add(at(path).path)
    return [{ kind: 'read', ...at(path) }, { kind: 'delete', ...at(path) }, write(moveTo)]
  })
}

import { deny, hasPath } from '@belay/hooks'
import { PatchError } from '@belay/patch'
import { isWithin, realPath } from '@belay/paths'
import { statedEncoding } from '@belay/workspace'
import type { Context } from 'cordis'

export const name = 'guard-patch-repair'
export const inject = ['hooks', 'workspace']

const MAX_LISTED = 20

export function apply(ctx: Context): void {
  const { hooks, workspace } = ctx
  // Repair runs before the guards that restrict reading, so its errors must not quote a protected file.
  const mayShow = (path: string): boolean => isWithin(realPath(workspace.root), path) && !workspace.isConcealed(path)

  hooks.register({
    name: 'patch-repair',
    phase: 'repair',
    order: 100,
    async before({ footprint, args, cwd }) {
      const patchArgs = new Set(footprint.flatMap((effect) => (hasPath(effect) && effect.patch) || []))
      const repaired = { ...args }
      const repairs: string[] = []
      for (const arg of patchArgs) {
        const sent = args[arg]
        if (typeof sent !== 'string') continue
        const { repairPatch } = await import('./repair.ts')
        try {
          const result = await repairPatch(sent, cwd, statedEncoding(args))
          repaired[arg] = result.patch
          repairs.push(...result.repairs)
        } catch (error) {
          if (error instanceof PatchError) return deny(error.rule, error.describe(mayShow))
          throw error
        }
      }
      if (repairs.length === 0) return
      const more = repairs.length > MAX_LISTED ? [`And ${repairs.length - MAX_LISTED} more hunks.`] : []
      const note = ["The patch was corrected to the file's real text.", ...repairs.slice(0, MAX_LISTED), ...more]
      return { args: repaired, note: note.join(' ') }
    },
  })
}

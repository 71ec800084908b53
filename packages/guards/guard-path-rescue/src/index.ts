import { statSync } from 'node:fs'
import paths from 'node:path'
import { errorCode } from '@belay/errors'
import { realPath } from '@belay/paths'
import type { Context } from 'cordis'
import { repair, type System } from './rescue.ts'

const system: System = {
  paths,
  realPath,
  probe(path) {
    try {
      statSync(path)
      return 'found'
    } catch (error) {
      return errorCode(error) ?? 'UNKNOWN'
    }
  },
}

export const name = 'guard-path-rescue'
export const inject = ['hooks', 'session']

export function apply(ctx: Context): void {
  const { workspace } = ctx.session.store
  ctx.hooks.register({
    name: 'path-rescue',
    phase: 'repair',
    order: 200,
    before: (call) => repair(call, workspace, system),
  })
}

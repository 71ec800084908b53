import { realPath, resolvePath } from '@belay/paths'
import type {} from '@belay/session'
import { defineTool, type ToolOutput } from '@belay/tools'
import type { Context } from 'cordis'
import Schema from 'schemastery'
import { runner } from './backend.ts'
import { findTarget, lstatOrCode, type Target } from './target.ts'
import { type Result, trash } from './trash.ts'

export const name = 'tool-safe-delete'
export const inject = ['tools', 'session']

export interface Config {
  root: string
}

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  root: Schema.string()
    .default('.')
    .description('The authority root: paths are relative to this folder, and nothing outside it is trashed.'),
})

export function apply(ctx: Context, config: Config): void {
  const { workspace } = ctx.session.store

  function locate(typed: string): Target {
    const root = realPath(resolvePath(workspace, config.root))
    const entry = lstatOrCode(root)
    if (typeof entry !== 'string' && entry.isDirectory()) return findTarget(root, typed)
    return { rejected: `has no root: ${root} is not a folder. Ask the user to correct "root" of ${name}.` }
  }

  ctx.tools.register(
    defineTool({
      name: 'safe_delete',
      description:
        "Move one file or folder to the system's trash, from where the user can restore it. " +
        'It never deletes for good. Links and .git are rejected.',
      parameters: {
        type: 'object',
        properties: {
          path: {
            type: 'string',
            description: `Relative to the root, which is ${config.root === '.' ? 'the workspace' : config.root}. Taken literally: no globs, no "..".`,
          },
        },
        required: ['path'],
        additionalProperties: false,
      },
      annotations: { destructive: true, idempotent: false },
      footprint({ path }) {
        const target = locate(path)
        return 'path' in target ? [{ kind: 'delete', path: target.path, arg: 'path' }] : []
      },
      async execute({ path }, { call, signal }) {
        const target = locate(path)
        if ('rejected' in target) return report(path, { outcome: 'rejected', reason: target.rejected })
        // The path may have changed while the user was being asked. Only the approved path may be trashed.
        if (!call.footprint.some((effect) => effect.kind === 'delete' && effect.path === target.path)) {
          return report(path, { outcome: 'rejected', reason: 'changed while the call was checked. Look at it again.' })
        }
        return report(path, await trash(target.path, process.platform, runner(signal)))
      },
    }),
  )
}

function report(path: string, result: Result): ToolOutput {
  const status = 'reason' in result ? 'error' : 'ok'
  return { status, text: describe(JSON.stringify(path), result), data: { path, ...result } }
}

function describe(item: string, result: Result): string {
  switch (result.outcome) {
    case 'trashed':
      return `Trashed ${item}. It went to ${result.location}`
    case 'already_absent':
      return `${item} does not exist, so nothing was moved.`
    case 'rejected':
      return `Nothing was moved: ${item} ${result.reason}`
    case 'failed':
      return `${item} was not trashed and is still in place. Do not delete it another way without asking the user. Cause: ${result.reason}`
    case 'unknown':
      return `It is not known whether ${item} was trashed. Look at the path and in the trash before retrying. Cause: ${result.reason}`
  }
}

// A host's tool, as the guard chain sees it.
import paths from 'node:path'
import { caller } from '@belay/caller'
import {
  type Arguments,
  type Effect,
  type Executor,
  type ExecutorFacts,
  type Footprint,
  isChange,
  placesOf,
  resolveFootprint,
} from '@belay/hooks'
import { isWithin, realPath } from '@belay/paths'
import type {} from '@belay/sandbox'
import type { Context } from 'cordis'
import { HOST_EXECUTOR } from './contain/containment.ts'
import { givenFolders } from './given-folders.ts'
import type { Before, Host, HostTool, Place } from './host.ts'

export function placeOf(ctx: Context, base: string | undefined): Place {
  return { base, home: caller().home, paths, workspace: ctx.session.store.workspace, rules: ctx.get('commandRules') }
}

/** The footprint of a command that will be confined, with what the sandbox refused it last time. */
export function inSandbox(ctx: Context, footprint: Footprint, command: string, cwd: string): Effect[] {
  const all = [...footprint, ...(ctx.get('sandbox')?.needsOf(command, realPath(cwd)) ?? [])]
  return all.map((effect) => (effect.kind === 'unknown' ? { ...effect, inShell: true } : effect))
}

export function executorFor(
  ctx: Context,
  { host, tool, containment }: { host: Host; tool: HostTool } & Pick<ExecutorFacts, 'containment'>,
  { call, cwd, asks, project }: Before,
): Executor {
  const { workspace } = ctx.session.store
  const place = placeOf(ctx, cwd)
  const outside = (effect: Effect): string[] =>
    resolveFootprint(cwd ?? workspace, [effect])
      .flatMap(placesOf)
      .filter((path) => !isWithin(workspace, path))
  const isScratch = (effect: Effect): boolean =>
    isChange(effect) && outside(effect).some((path) => host.isScratch?.(path))
  return {
    facts: { ...HOST_EXECUTOR, containment, asks: asks ? 'executor' : 'now', background: tool.lingers?.(call.args) },
    describe: async (sent) => {
      const args = sent as Arguments
      const predicted = tool.footprint(args, place).filter((effect) => !isScratch(effect))
      const start = containment === 'sandbox' ? tool.startsIn?.(args, place) : undefined
      const footprint = start ? inSandbox(ctx, predicted, String(args.command), start) : predicted
      const folders =
        host.folders && footprint.flatMap(outside).length > 0
          ? await givenFolders(host.folders, project ?? workspace)
          : undefined
      return { args, footprint, folders }
    },
  }
}

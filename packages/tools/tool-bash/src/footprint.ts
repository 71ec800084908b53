import { homedir } from 'node:os'
import { shellFootprint } from '@belay/footprints'
import type { Effect } from '@belay/hooks'
import type {} from '@belay/sandbox'
import type { Shell } from '@belay/shell'
import type { Context } from 'cordis'

export const homeOf = (shell: Shell): string => shell.environment().HOME ?? homedir()

/** What a command would do in `ctx.shell`, with what the sandbox refused when it last ran. */
export function commandFootprint(ctx: Context, command: string, cwd: string): Effect[] {
  const { shell, session } = ctx
  const predicted = shellFootprint(command, {
    cwd,
    env: { ...shell.environment(), PWD: cwd },
    home: homeOf(shell),
    workspace: session.store.workspace,
    rules: ctx.get('commandRules'),
  })
  const all = [...predicted, ...(ctx.get('sandbox')?.needsOf(command, cwd) ?? [])]
  return all.map((effect) => (effect.kind === 'unknown' ? { ...effect, inShell: true } : effect))
}

// What is left to do when a contained command has ended.
import { renameSync } from 'node:fs'
import { relative } from 'node:path'
import { attempt } from '@belay/errors'
import type { Call, Outcome } from '@belay/hooks'
import { tryLstat } from '@belay/paths'
import { createdWarning } from '@belay/sandbox'
import { quote } from '@belay/shell-syntax'
import type { Context } from 'cordis'

export interface Aftermath {
  /** For the model. */
  notes: string[]
  /** For the user. */
  notices: string[]
}

/** Unless the command was seen to end `just now`, the person or the host may have made a file, and so it stays. */
export function aftermathOf(ctx: Context, call: Call, { text, data }: Outcome, justNow: boolean): Aftermath {
  const exitCode = typeof data?.exitCode === 'number' ? data.exitCode : undefined
  const { text: explanation, created = [] } = ctx.get('sandbox')?.review(call, text, exitCode) ?? {}
  const notices = created.map((path) => (justNow && setAside(path, call.cwd)) || createdWarning(path))
  return { notes: [explanation ?? [], notices].flat().map((note) => `[sandbox] ${note}`), notices }
}

/** The host would run such a file without the sandbox. Moving it back is a change to a protected path, and so a question. */
function setAside(path: string, cwd: string): string | undefined {
  let aside = `${path}.set-aside`
  for (let count = 2; tryLstat(aside); count++) aside = `${path}.set-aside-${count}`
  return attempt(() => {
    renameSync(path, aside)
    const way = ['mv', aside, path].map((word, at) => (at ? quote(`./${relative(cwd, word)}`) : word)).join(' ')
    return `A command created ${path}, which guards the agent or runs later on its own. It is set aside until the user agrees to: ${way}`
  })
}

// What is left to do when a contained command has ended.
import { renameSync } from 'node:fs'
import { basename, dirname, relative } from 'node:path'
import { attempt } from '@belay/errors'
import { git } from '@belay/git'
import type { Call, Outcome } from '@belay/hooks'
import { tryLstat } from '@belay/paths'
import { createdWarning } from '@belay/sandbox'
import { quote } from '@belay/shell-syntax'
import type { Context } from 'cordis'
import { launcherPath } from '../install/launcher.ts'

export interface Aftermath {
  /** For the model. */
  notes: string[]
  /** For the user. */
  notices: string[]
}

/** `began` is absent unless the command was seen to end just now. The person or the host may then have made a file, so it stays. */
export async function aftermathOf(
  ctx: Context,
  call: Call,
  { text, data }: Outcome,
  began: number | undefined,
): Promise<Aftermath> {
  const exitCode = typeof data?.exitCode === 'number' ? data.exitCode : undefined
  const { text: explanation, created = [] } = ctx.get('sandbox')?.review(call, text, exitCode) ?? {}
  const notices: string[] = []
  for (const path of created) {
    const stays = began === undefined || (await isUsers(path, began))
    notices.push((!stays && setAside(path, call.cwd)) || createdWarning(path))
  }
  return { notes: [explanation ?? [], notices].flat().map((note) => `[sandbox] ${note}`), notices }
}

/** Whether `belay install` has run meanwhile, or git has checked the path out from an earlier commit. */
async function isUsers(path: string, began: number): Promise<boolean> {
  // A belay.yml that has not been trusted can only tighten.
  if (basename(path) === 'belay.yml' || (tryLstat(launcherPath())?.mtimeMs ?? 0) >= began) return true
  const ask = async (...args: string[]): Promise<string> =>
    String((await git(dirname(path), ['--literal-pathspecs', ...args, '--', path])) ?? '')
  const written = await ask('log', '-1', '--format=%at')
  return (
    written !== '' && (Number(written) + 1) * 1000 <= began && (await ask('status', '--porcelain', '--ignored')) === ''
  )
}

/** The host would run such a file without the sandbox. Moving it back is a change to a protected path, and so a question. */
function setAside(path: string, cwd: string): string | undefined {
  let aside = `${path}.set-aside`
  for (let count = 2; tryLstat(aside); count++) aside = `${path}.set-aside-${count}`
  return attempt(() => {
    renameSync(path, aside)
    const way = ['mv', aside, path].map((word, at) => (at ? quote(`./${relative(cwd, word)}`) : word)).join(' ')
    return `${path} appeared while a command ran. It guards the agent or runs later on its own, so it is set aside until the user agrees to: ${way}`
  })
}

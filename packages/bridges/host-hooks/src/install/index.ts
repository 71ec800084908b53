import { readFileSync, rmdirSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { errorMessage, ignoreMissing, SetupError } from '@belay/errors'
import { realEntry, realPath } from '@belay/paths'
import { decode, encode, PLAIN, stageWrite } from '@belay/workspace'
import type { Host } from '../host.ts'
import { type Target, targetFor } from './targets.ts'

/** Selects the user's settings, or those of the project at `workspace`. */
export interface Scope {
  workspace: string
  user: boolean
}

/** A file's text before and after. Either is absent where there is no file. */
export interface Rewrite {
  file: string
  before?: string
  after?: string
}

type InstallResult = Rewrite & { steps: string[] }

export function fileOf(target: Target, { workspace, user }: Scope): string {
  return user ? target.userFile() : target.projectFile(workspace)
}

export async function readSettings(file: string): Promise<typeof PLAIN | undefined> {
  const bytes = ignoreMissing(() => readFileSync(file))
  return bytes && decode(bytes)
}

/** Makes the host run `argv` for its events. `steps` are what is left for the user to do or to know. */
export async function install(host: Host, scope: Scope, argv: readonly string[]): Promise<InstallResult> {
  const target = targetFor(host.name)
  const change = await rewrite(fileOf(target, scope), (text) => target.install(text, argv))
  const whyIgnored = target.inspect(change.after ?? '')?.whyIgnored
  const steps = [
    whyIgnored && `The hooks do not run yet: ${whyIgnored}.`,
    target.trust,
    !scope.user && 'The file holds paths of this machine, so keep it out of version control, or use --user.',
    argv.some((word) => /[/\\]_npx[/\\]/.test(word)) &&
      "Belay runs from npx's cache, which npm may clear. Install belay-agent, and run this again.",
    await duplicateHookWarning(host, target, scope.workspace),
  ]
  return { ...change, steps: steps.filter((step) => typeof step === 'string') }
}

export function uninstall(host: Host, scope: Scope): Promise<Rewrite> {
  const target = targetFor(host.name)
  return rewrite(fileOf(target, scope), (text) => text && target.uninstall(text))
}

/** A warning, if every call would pass through Belay twice. */
export async function duplicateHookWarning(
  { name, title }: Host,
  target: Target,
  workspace: string,
): Promise<string | undefined> {
  const files = new Set([target.userFile(), target.projectFile(workspace)].map((file) => realPath(file)))
  if (!target.runsDuplicates || files.size < 2) return undefined
  for (const file of files) {
    const installed = await readSettings(file)
      .then((settings) => settings && target.inspect(settings.text))
      .catch(() => undefined)
    if (!installed) return undefined
  }
  return `${title} runs both the user's hooks and the project's, so each call counts twice. Run \`belay uninstall ${name}\`.`
}

async function rewrite(file: string, change: (text: string | undefined) => string | undefined): Promise<Rewrite> {
  try {
    const settings = await readSettings(file)
    const [before, after] = [settings?.text, change(settings?.text)]
    if (after === before) return { file, before, after }
    const isLink = realEntry(file) !== realPath(file)
    // The user set up this symbolic link, so its target is emptied instead of being removed.
    const left = after ?? (isLink && file.endsWith('.json') ? '{}\n' : undefined)
    if (left === undefined) removeWithFolders(file)
    else stageWrite(file, encode(left, settings ?? PLAIN, file)).commit()
    return { file, before, after: left }
  } catch (error) {
    const message = `${file} was left as it is: ${errorMessage(error)}. Mend or move it, then try again.`
    throw new SetupError(message, { cause: error })
  }
}

/** Removes `file`, and the host's folders above it if that leaves them empty. */
function removeWithFolders(file: string): void {
  rmSync(file)
  const hostFolder = /[/\\](\.(claude|codex|gemini|opencode)|plugins)$/
  for (let folder = dirname(file); hostFolder.test(folder); folder = dirname(folder)) {
    try {
      rmdirSync(folder)
    } catch {
      return
    }
  }
}

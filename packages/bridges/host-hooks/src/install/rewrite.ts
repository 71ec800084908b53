import { readFileSync, rmdirSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { errorMessage, ignoreMissing, SetupError } from '@belay/errors'
import { realEntry, realPath } from '@belay/paths'
import { decode, encode, PLAIN, stageWrite } from '@belay/workspace'

/** A file's text before and after. Either is absent where there is no file. */
export interface Rewrite {
  file: string
  before?: string
  after?: string
}

export async function readSettings(file: string): Promise<typeof PLAIN | undefined> {
  const bytes = ignoreMissing(() => readFileSync(file))
  return bytes && decode(bytes)
}

export async function rewrite(
  file: string,
  change: (text: string | undefined) => string | undefined,
): Promise<Rewrite> {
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
  const hostFolder =
    /[/\\](\.(claude|codex|copilot|gemini|github|opencode|pi)|plugins|extensions|hooks|commands|prompts|skills|belay-\w+)$/
  for (let folder = dirname(file); hostFolder.test(folder); folder = dirname(folder)) {
    try {
      rmdirSync(folder)
    } catch {
      return
    }
  }
}

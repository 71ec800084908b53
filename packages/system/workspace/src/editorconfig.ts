import { readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { attempt } from '@belay/errors'
import { decodeText } from './codec.ts'

const MAX_SIZE = 1024 * 1024
/** A `charset` other than plain UTF-8, which is what a file is taken for anyway. */
const OTHER_CHARSET = /^[ \t]*charset[ \t]*=(?![ \t]*utf-?8[ \t]*$)/im

/** The `.editorconfig` files above `path`, nearest first. */
function configsAbove(path: string): { name: string; text: string }[] {
  const folder = dirname(path)
  if (folder === path) return []
  const name = join(folder, '.editorconfig')
  const text = attempt(() => {
    const stats = statSync(name, { throwIfNoEntry: false })
    return stats?.isFile() && stats.size <= MAX_SIZE ? decodeText(readFileSync(name)) : undefined
  })
  return [...(text ? [{ name, text }] : []), ...configsAbove(folder)]
}

/** The `charset` that `.editorconfig` gives the file at `path`, unless that is plain UTF-8. */
export async function configuredCharset(path: string): Promise<string | undefined> {
  const configs = configsAbove(path)
  // Most projects name no other charset, and never load the library.
  if (!configs.some(({ text }) => OTHER_CHARSET.test(text))) return undefined
  const { parseFromFilesSync } = await import('editorconfig-without-wasm')
  const files = configs.map(({ name, text }) => ({ name, contents: Buffer.from(text) }))
  const charset = String(parseFromFilesSync(path, files).charset ?? '')
  return /^(|unset|utf-?8)$/i.test(charset) ? undefined : charset
}

import { isUtf8 } from 'node:buffer'
import { type GitOptions, type Repository, runGit } from '@belay/git'
import { fromBytes, native } from '../disk.ts'

/** Runs git in a repository, and returns the lines that it prints, or with `-z` its entries. Names keep their bytes. */
export async function ask(
  { root }: Repository,
  args: string[],
  options: GitOptions & { lines?: string[] } = {},
): Promise<string[]> {
  const end = args.includes('-z') ? '\0' : '\n'
  const input = options.lines && Buffer.from(native(options.lines.map((line) => line + end).join('')))
  // A replaced commit would hide the objects that the real one needs.
  const output = await runGit(root, args, { ...options, input, env: { GIT_NO_REPLACE_OBJECTS: '1', ...options.env } })
  if (isUtf8(output)) return output.toString().split(end).filter(Boolean)
  return output
    .toString('latin1')
    .split(end)
    .filter(Boolean)
    .map((line) => fromBytes(Buffer.from(line, 'latin1')))
}

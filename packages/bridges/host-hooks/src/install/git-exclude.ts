// Keeps a personal installation out of commits, through the exclude file that only this clone has.
import { join, relative, sep } from 'node:path'
import { entries, git, repositoryOf } from '@belay/git'
import { rewrite } from './rewrite.ts'

export async function isTracked(workspace: string, file: string): Promise<boolean> {
  return entries(await git(workspace, ['--literal-pathspecs', 'ls-files', '-z', '--', file])).length > 0
}

/** Makes `files` the ones that are excluded for `host` in this workspace. */
export async function setExcluded(workspace: string, host: string, files: readonly string[]): Promise<void> {
  const repository = repositoryOf(workspace)
  if (!repository) return
  const pattern = (path: string): string =>
    `/${relative(repository.root, path)
      .replaceAll(sep, '/')
      .replace(/[\\*?[]/g, '\\$&')}`
  // Linked worktrees share the file.
  const heading = `# belay install ${host}, in ${JSON.stringify(workspace)}`
  const added = files.flatMap((file) => [heading, pattern(file)])
  await rewrite(join(repository.commonDir, 'info', 'exclude'), (text) => {
    const lines = (text ?? '').split(/(?<=\n)/)
    const isHeading = (line?: string): boolean => line?.trimEnd() === heading
    const kept = lines.filter((line, at) => !isHeading(line) && !isHeading(lines[at - 1])).join('')
    if (added.length === 0) return text && kept
    return `${kept}${/[^\n]$/.test(kept) ? '\n' : ''}${added.join('\n')}\n`
  })
}

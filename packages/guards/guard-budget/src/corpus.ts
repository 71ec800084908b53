// The repository's other files, found with ripgrep, which skips what git ignores.

import { execFile } from 'node:child_process'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join, sep } from 'node:path'
import { decodeIfText } from '@belay/workspace'

/** Larger files are data or bundles. */
const MAX_SIZE = 512 * 1024

async function ripgrep(workspace: string, args: string[], input = ''): Promise<string[]> {
  const { rgPath } = await import('@vscode/ripgrep')
  const common = [
    '--no-config',
    '--no-require-git',
    '--no-messages',
    '--hidden',
    '--null',
    `--max-filesize=${MAX_SIZE}`,
  ]
  const argv = [...common, '--glob=!{.git,node_modules,site-packages}', ...args, '.']
  return new Promise((resolve, reject) => {
    const { stdin } = execFile(rgPath, argv, { cwd: workspace, maxBuffer: Infinity }, (error, output) => {
      // It exits with 1 for no match, and with 2 if a file could not be read.
      if (error && typeof error.code !== 'number') return reject(error)
      const paths = output.split('\0').filter(Boolean)
      resolve(paths.map((path) => path.slice('./'.length).replaceAll(sep, '/')).sort())
    })
    stdin?.on('error', () => {}).end(input)
  })
}

export function allFiles(workspace: string): Promise<string[]> {
  return ripgrep(workspace, ['--files'])
}

export function filesMentioning(workspace: string, words: string[]): Promise<string[]> {
  return ripgrep(workspace, ['--files-with-matches', '--fixed-strings', '--word-regexp', '--file=-'], words.join('\n'))
}

/** Returns undefined for a file that is missing, binary or too large to be hand-written. */
export function readSource(workspace: string, path: string): string | undefined {
  const bytes = readFile(join(workspace, path), MAX_SIZE)
  return bytes && decodeIfText(bytes)
}

/** Returns undefined unless a regular file of at most `limit` bytes is there. A parent may be a file by now. */
export function readFile(file: string, limit = Infinity): Buffer | undefined {
  const stats = existsSync(file) ? statSync(file) : undefined
  return stats?.isFile() && stats.size <= limit ? readFileSync(file) : undefined
}

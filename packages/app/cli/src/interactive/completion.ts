import { execFile } from 'node:child_process'
import { sep } from 'node:path'
import { type AutocompleteItem, type AutocompleteProvider, fuzzyFilter } from '@earendil-works/pi-tui'
import { sanitize } from '../terminal.ts'

const MAX_SUGGESTIONS = 50
/** One listing serves the keys of one name. */
const LISTING_LIFE_MS = 3000
const LISTING_LIMITS = { timeout: 3000, maxBuffer: 16 * 2 ** 20 }

/** Completes a slash command at the start of the message, and a workspace file after `@`. */
export function completion(workspace: string, commands: AutocompleteItem[]): AutocompleteProvider {
  let listing: { files: Promise<string[]>; time: number } | undefined

  async function matchingFiles(query: string): Promise<AutocompleteItem[]> {
    if (!listing || Date.now() - listing.time > LISTING_LIFE_MS)
      listing = { files: listFiles(workspace).catch(() => []), time: Date.now() }
    return fuzzyFilter(await listing.files, query, (path) => path)
      .slice(0, MAX_SUGGESTIONS)
      .map((path) => ({ label: path, value: path.includes(' ') ? `@"${path}"` : `@${path}` }))
  }

  return {
    async getSuggestions(lines, row, column) {
      const prefix = wordAt(lines, row, column)
      if (!prefix) return null
      const items = prefix.startsWith('@')
        ? await matchingFiles(prefix.replace(/^@"?/, ''))
        : commands.filter(({ value }) => value.startsWith(prefix))
      return { items, prefix }
    },
    applyCompletion(lines, row, column, { value }, prefix) {
      // Keys can arrive faster than the list follows them, and a stale choice must not replace what was typed.
      if (wordAt(lines, row, column) !== prefix) return { lines, cursorLine: row, cursorCol: column }
      const line = lines[row] ?? ''
      const start = `${line.slice(0, column - prefix.length)}${value} `
      return { lines: lines.with(row, start + line.slice(column)), cursorLine: row, cursorCol: start.length }
    },
  }
}

/** The slash command or the `@file` that ends at the cursor. */
function wordAt(lines: string[], row: number, column: number): string | undefined {
  const before = lines[row]?.slice(0, column) ?? ''
  if (lines.length === 1 && /^\/[a-z]*$/.test(before)) return before
  return /(?<=^|\s)@(?:"[^"]*|[^\s"]*)$/.exec(before)?.[0]
}

/** The files that git does not ignore, shortest path first. In a huge tree, those that were found within the limits. */
async function listFiles(workspace: string): Promise<string[]> {
  const { rgPath } = await import('@vscode/ripgrep')
  const args = ['--files', '--null', '--hidden', '--no-config', '--no-require-git', '--glob=!{.git,node_modules}']
  const output = await new Promise<string>((resolve) => {
    execFile(rgPath, args, { cwd: workspace, ...LISTING_LIMITS }, (_, stdout) => resolve(stdout))
  })
  return output
    .split('\0')
    .slice(0, -1)
    .map((path) => sanitize(path.replaceAll(sep, '/')).replaceAll('\n', '\\n').replaceAll('\t', '\\t'))
    .sort((a, b) => a.length - b.length)
}

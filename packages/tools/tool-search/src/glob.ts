import { existsSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import type { SearchEffect } from '@belay/hooks'
import { resolvePath } from '@belay/paths'
import { defineTool, type Tool } from '@belay/tools'
import type { Workspace } from '@belay/workspace'
import { globAdvice, matcher, nameOf, printable } from './names.ts'
import { caveats, count, MAX_FILES, nextPageAdvice, OFFSET } from './page.ts'
import { ripgrep } from './ripgrep.ts'
import { scopeOf } from './scope.ts'

const PAGE = 200

/** Splits off the folders that a pattern starts with. The search starts there, as if `path` had named them. */
function split(pattern: string): { base: string; rest: string } {
  const base = /^(?!!)[^*?[{(\\]*\//.exec(pattern)?.[0] ?? ''
  return { base, rest: pattern.slice(base.length) || '**' }
}

export function glob(workspace: Workspace): Tool {
  return defineTool({
    name: 'glob',
    description:
      'Find files by name, sorted by path. Hidden files are found. Links are not followed, and files that git ' +
      'ignores are left out unless path or the start of the pattern names their folder.',
    parameters: {
      type: 'object',
      properties: {
        pattern: {
          type: 'string',
          minLength: 1,
          description: 'A glob such as src/**/*.{ts,tsx}. One without a slash matches at any depth.',
        },
        path: { type: 'string', description: 'The folder to search. The workspace by default.' },
        offset: OFFSET,
      },
      required: ['pattern'],
      additionalProperties: false,
    },
    annotations: { readOnly: true },
    footprint({ pattern, path }) {
      const { base } = split(pattern)
      const named: SearchEffect = { kind: 'search', path: path || '.', arg: 'path' }
      return base ? [named, { kind: 'search', path: startOf(named.path, base) }] : [named]
    },
    async execute({ pattern, path, offset = 0 }, { call, signal }) {
      const { base, rest } = split(pattern)
      const start = resolvePath(call.cwd, startOf(path || '.', base))
      if (base && !existsSync(start)) {
        return { text: `No files match: there is no folder ${start}.`, data: { files: [], total: 0, truncated: false } }
      }
      const scope = await scopeOf(start, call.cwd)
      const fits = await matcher(rest, base !== '')
      const names: string[] = []
      let pending = ''
      const sink = (bytes: string): boolean => {
        const paths = (pending + bytes).split('\0')
        pending = paths.pop() ?? ''
        names.push(...paths.map(nameOf).filter((name) => fits(name)))
        return names.length >= MAX_FILES
      }
      const run = await ripgrep(scope, ['--files', ...depthLimit(rest, base !== '')], sink, signal)

      const total = names.length
      const end = Math.min(total, offset + PAGE)
      const page = names.sort().slice(offset, end)
      const files = page.map((name) => workspace.display(join(scope.folder, name)))
      const lines = files.map(printable)
      if (total === 0) lines.push(`No files match.${globAdvice(pattern)}`)
      else if (offset >= total) lines.push(`Offset ${offset} is past the end: ${count(total, 'file')} in all.`)
      if (end < total)
        lines.push(`[Cut: files ${offset + 1} to ${end} of ${total}. ${nextPageAdvice(end, 'pattern or path')}]`)
      return { text: [...lines, ...caveats(run)].join('\n'), data: { files, total, truncated: end < total || run.cut } }
    },
  })
}

/** Not `join`, which would take `link/..` for the folder that holds the link. */
function startOf(path: string, base: string): string {
  return isAbsolute(base) ? base : `${path}/${base}`
}

/** Stops ripgrep from descending below the deepest level that the pattern can match. */
function depthLimit(glob: string, anchored: boolean): string[] {
  const anyDepth = /\*\*|^!|\(|\/$/.test(glob) || !(anchored || glob.includes('/'))
  return anyDepth ? [] : [`--max-depth=${glob.split('/').length}`]
}

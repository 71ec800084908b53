import { join, sep } from 'node:path'
import { realPath, resolvePath } from '@belay/paths'
import { defineTool, type Tool, type ToolOutput } from '@belay/tools'
import type { Workspace } from '@belay/workspace'
import { type Line, MatchParser } from './matches.ts'
import { fileTypeFlags, globAdvice, matcher, nameOf, printable } from './names.ts'
import { caveats, count, MAX_CHARACTERS, MAX_FILES, nextPageAdvice, OFFSET } from './page.ts'
import { badPattern, checkPattern } from './pattern.ts'
import { Ranking } from './ranking.ts'
import { type Run, ripgrep } from './ripgrep.ts'
import { scopeOf } from './scope.ts'

const PAGE = 100
const FORMAT = ['--heading', '--with-filename', '--line-number', '--column', '--no-context-separator', '--color=never']
const LATIN1_LETTER = /[\xa0-\xff]/g

interface File {
  key: string
  path: string
  /** Absent if the file is concealed, which counts as one result. */
  lines?: Line[]
  results: number
}

export function grep(workspace: Workspace): Tool {
  return defineTool({
    name: 'grep',
    description:
      'Search the content of files for a regular expression (ripgrep syntax). Gives path:line:text, sorted by path. ' +
      'Hidden files are searched. Binary files are not, nor files that git ignores unless path names them or their folder.',
    parameters: {
      type: 'object',
      properties: {
        pattern: { type: 'string', description: 'A regular expression. Escape ( [ { . to find them as text.' },
        path: { type: 'string', description: 'The file or folder to search. The workspace by default.' },
        include: { type: 'string', description: 'Only files that match this glob, such as *.{ts,tsx} or src/**.' },
        ignore_case: { type: 'boolean' },
        context: { type: 'integer', minimum: 0, maximum: 100, description: 'Lines to show around each match.' },
        offset: OFFSET,
      },
      required: ['pattern'],
      additionalProperties: false,
    },
    annotations: { readOnly: true },
    footprint: ({ path }) => [{ kind: 'search', path: path || '.', arg: 'path' }],
    async execute({ pattern, path, include, ignore_case, context = 0, offset = 0 }, { call, signal }) {
      checkPattern(pattern)
      const target = resolvePath(call.cwd, path || '.')
      const scope = await scopeOf(target, call.cwd)
      const prefix = scope.folder === call.cwd ? '' : `${workspace.display(scope.folder).replaceAll(sep, '/')}/`
      const fits = include ? await matcher(include) : undefined
      // Models write `include` relative to the workspace as often as relative to `path`.
      const included = (name: string): boolean => !fits || fits(name, prefix + name)
      const capacity = offset + PAGE + 1
      const flags = [...FORMAT, `--max-count=${capacity}`, `--context=${context}`, ...fileTypeFlags(include ?? '')]
      if (ignore_case) flags.push('--ignore-case')

      const ranking = new Ranking<File>(capacity)
      const found = new Set<string>()
      const search = async (args: string[], onlyLatin1: boolean): Promise<Run & { binary: boolean }> => {
        let key = ''
        const parser = new MatchParser({
          open(bytes) {
            key = nameOf(bytes)
            if (!included(key)) return false
            if (!onlyLatin1) found.add(key)
            return onlyLatin1 || ranking.wants(key)
          },
          close(lines) {
            if (onlyLatin1 && !lines.some((line) => line.match && line.latin1)) return
            found.add(key)
            const file = join(scope.folder, key)
            const results = lines.filter((line) => line.match).length
            const concealed = workspace.isConcealed(file) || workspace.isConcealed(realPath(file))
            ranking.add(concealed ? { key, path: file, results: 1 } : { key, path: file, lines, results })
          },
        })
        const sink = (bytes: string): boolean => {
          parser.write(bytes)
          return found.size >= MAX_FILES
        }
        return { ...(await ripgrep(scope, [...flags, ...args], sink, signal)), binary: parser.end() }
      }

      // With --crlf, `$` matches before a CRLF, but no pattern may name the CR.
      const run = await search([...(/\\r|\r/.test(pattern) ? [] : ['--crlf']), `--regexp=${pattern}`], false)
      if (run.errors && !/^rg: \.[\\/]/.test(run.errors)) throw badPattern(run.errors)
      if (run.binary) return `${workspace.display(target)} matches, but it is binary, so its content is not shown.`
      // A letter such as é has different bytes in Latin-1, so a pattern that holds one needs a second search.
      const asBytes = pattern.replace(LATIN1_LETTER, (letter) => `\\x${letter.charCodeAt(0).toString(16)}`)
      if (asBytes !== pattern && !run.cut) await search(['--crlf', '--no-unicode', `--regexp=${asBytes}`], true)

      return render(ranking.entries, { workspace, include, offset, context, files: found.size, run })
    },
  })
}

interface View {
  workspace: Workspace
  include?: string
  offset: number
  context: number
  files: number
  run: Run
}

/** Each result as the lines that it adds to the page, from `offset` on. */
function* results(entries: readonly File[], { workspace, offset, context }: View): Generator<string> {
  let index = 0
  for (const { path, lines } of entries) {
    const name = printable(workspace.display(path))
    if (!lines) {
      if (index++ >= offset) yield `${name}: matches, but its content is left out, as the file may hold secrets`
      continue
    }
    let next = 0
    for (const [at, line] of lines.entries()) {
      if (!line.match || index++ < offset) continue
      let [from, to] = [at, at + 1]
      const isContext = (other?: Line): boolean =>
        other?.match === false && Math.abs(other.number - line.number) <= context
      while (from > next && isContext(lines[from - 1])) from--
      while (isContext(lines[to])) to++
      const adjoins = next > 0 && lines[next - 1]?.number === (lines[from]?.number ?? 0) - 1
      const rows = lines.slice(from, to).map(({ match, number, text }) => [name, number, text].join(match ? ':' : '-'))
      yield (context > 0 && !adjoins && index > offset + 1 ? ['--', ...rows] : rows).join('\n')
      next = to
    }
  }
}

function render(entries: readonly File[], view: View): ToolOutput {
  const { include = '', offset, files, run } = view
  const page: string[] = []
  let size = 0
  let more = false
  for (const result of results(entries, view)) {
    size += result.length
    more = page.length === PAGE || (page.length > 0 && size > MAX_CHARACTERS)
    if (more) break
    page.push(result)
  }
  const matches = page.length
  if (matches === 0)
    page.push(files > 0 ? `There are no matches from offset ${offset} on.` : `No matches.${globAdvice(include)}`)
  if (more) {
    const advice = nextPageAdvice(offset + matches, 'pattern, path or include')
    page.push(`[Cut: matches ${offset + 1} to ${offset + matches} of more, in ${count(files, 'file')}. ${advice}]`)
  }
  return { text: [...page, ...caveats(run)].join('\n'), data: { matches, files, truncated: more || run.cut } }
}

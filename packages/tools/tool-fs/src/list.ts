import { type Dirent, existsSync, readdirSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { attempt, errorCode } from '@belay/errors'
import { defineTool, type Tool } from '@belay/tools'
import { type Display, explain, type Workspace } from '@belay/workspace'

const MAX_ENTRIES = 300

/** Quotes a name that could be misread, or mistaken for several names. */
const quoteIfNeeded = (name: string): string => (/\p{Cc}|^[\s"]|\s$/u.test(name) ? JSON.stringify(name) : name)

function describe(folder: string, entry: Dirent): string {
  const name = quoteIfNeeded(entry.name)
  if (entry.isDirectory()) return `${name}/`
  if (!entry.isSymbolicLink()) return name
  // The link may just have gone, or its name may not be valid UTF-8.
  const target = attempt(() => readlinkSync(join(folder, entry.name)))
  return target === undefined ? name : `${name} -> ${quoteIfNeeded(target)}`
}

function entriesOf(path: string, display: Display): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true })
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR' && existsSync(path)) {
      throw new Error(`${display(path)} is a file, not a folder. Read it, or list its parent.`)
    }
    throw explain(error, 'list', path, display)
  }
}

export function listTool({ resolve, display }: Workspace): Tool {
  return defineTool({
    name: 'list',
    description:
      'List what one folder holds, hidden entries too. Folders come first and end in "/"; a link shows its target. ' +
      'To find files at any depth, use glob.',
    parameters: {
      type: 'object',
      properties: { path: { type: 'string', description: 'The folder. The workspace by default.' } },
      additionalProperties: false,
    },
    annotations: { readOnly: true, idempotent: true },
    footprint: ({ path }) => [path ? { kind: 'search', path, arg: 'path' } : { kind: 'search', path: '.' }],
    execute(args) {
      const path = resolve(args.path || '.')
      const name = display(path)
      const all = entriesOf(path, display).sort(
        (a, b) => Number(b.isDirectory()) - Number(a.isDirectory()) || (a.name < b.name ? -1 : 1),
      )
      const entries = all.slice(0, MAX_ENTRIES).map((entry) => describe(path, entry))
      const left = all.length - entries.length
      const rest = left > 0 ? `\n[${left} more entries. Use glob with a pattern to see them.]` : ''
      return {
        text: all.length === 0 ? `[${name} is empty.]` : entries.join('\n') + rest,
        data: { path: name, entries, total: all.length, truncated: left > 0 },
      }
    },
  })
}

import { defineTool, type Tool } from '@belay/tools'
import { ENCODING, explain, type Workspace } from '@belay/workspace'
import { encodingNote } from './encoding-note.ts'
import { FILE_PATH } from './file-path.ts'
import { readIfImage } from './image.ts'
import { windowAt } from './window.ts'

const PAGE_LINES = 2000
const PAGE_CHARACTERS = 50_000

/** `shortened` means that the page is only the start of one line that is too long for it. */
function pageOf(lines: string[], from: number, limit: number): { rows: string[]; shortened: boolean } {
  const rows: string[] = []
  let room = PAGE_CHARACTERS
  for (const line of lines.slice(0, limit)) {
    const row = `${String(from + rows.length).padStart(6)}\t${line}`
    if (row.length > room) {
      if (rows.length > 0) break
      return { rows: [row.slice(0, room).replace(/[\ud800-\udbff]$/, '')], shortened: true }
    }
    rows.push(row)
    room -= row.length + 1
  }
  return { rows, shortened: false }
}

export function readTool({ resolve, display }: Workspace): Tool {
  return defineTool({
    name: 'read',
    description:
      `Read a text file, up to ${PAGE_LINES} lines at a time. Each line comes after its number and a tab, ` +
      'which are not part of the file. The end of the result says how to get the next page. It also shows a PNG, JPEG, GIF or WebP image.',
    parameters: {
      type: 'object',
      properties: {
        file_path: FILE_PATH,
        offset: { type: 'integer', minimum: 0, description: 'The first line to show, counted from 1.' },
        limit: { type: 'integer', minimum: 1, description: 'The most lines to show.' },
        encoding: ENCODING,
      },
      required: ['file_path'],
      additionalProperties: false,
    },
    annotations: { readOnly: true, idempotent: true },
    footprint: ({ file_path }) => [{ kind: 'read', path: file_path, arg: 'file_path' }],
    async execute({ file_path, offset, limit = PAGE_LINES, encoding }, { signal }) {
      const path = resolve(file_path)
      const image = readIfImage(path, display)
      if (image) return image
      const name = display(path)
      const from = offset || 1
      const options = { characters: PAGE_CHARACTERS, encoding, display, signal }
      const window = await windowAt(path, from, options).catch((error) => {
        throw explain(error, 'read', path, display)
      })
      const { total, version, decoded } = window
      if (window.lines.length === 0 && total) {
        throw new Error(`${name} ends at line ${total}, so there is no line ${from}. Use an offset up to ${total}.`)
      }

      const { rows, shortened } = pageOf(window.lines, from, Math.min(limit, PAGE_LINES))
      const to = total === 0 ? 0 : from + rows.length - 1
      const end = to === total
      if (total === 0) rows.push(`[${name} is empty.]`)
      if (shortened)
        rows.push(`[Line ${from} is cut here. To see other parts of it, use grep, or \`cut -c\` in a shell.]`)
      if (!end) rows.push(`[Lines ${from}-${to}${total ? ` of ${total}` : ''}. Read on with offset ${to + 1}.]`)
      return {
        text: rows.join('\n') + encodingNote(decoded),
        data: {
          path: name,
          from,
          to,
          end,
          encoding: decoded.codec.name,
          ...(decoded.guess && { encodingGuessed: true }),
          ...(total !== undefined && { totalLines: total }),
        },
        shown: [{ path, version, from, to, end, ...(shortened && { shortened }) }],
      }
    },
  })
}

import { existsSync } from 'node:fs'
import { defineTool, type Tool } from '@belay/tools'
import {
  encode,
  fileVersion,
  lineEndOf,
  lookalikeAdvice,
  normalize,
  PLAIN,
  restyle,
  splitLines,
  type TextFile,
  type Workspace,
} from '@belay/workspace'
import { FILE_PATH } from './file-path.ts'

/** `content` in the style of the file that it replaces. Models type LF, so a CRLF that they send is meant. */
function styled(content: string, old: TextFile | undefined): string {
  if (!old) return content.toWellFormed()
  const text = old.bom.length > 0 ? content.replace(/^\ufeff/, '') : content
  const lineEnd = lineEndOf(old.text) ?? '\n'
  return lineEnd === '\n' && text.includes('\r\n') ? text.toWellFormed() : restyle(normalize(text), old.text, lineEnd)
}

export function writeTool({ resolve, display, readText, write, diff }: Workspace): Tool {
  const existing = (path: string): Promise<TextFile> | undefined => (existsSync(path) ? readText(path) : undefined)

  return defineTool({
    name: 'write',
    description:
      'Create a file with its folders, or replace all of its content. An existing file keeps its encoding and ' +
      'line ends. Read a file in full before replacing it; to change a part of it, use edit.',
    parameters: {
      type: 'object',
      properties: { file_path: FILE_PATH, content: { type: 'string', description: 'The whole text of the file.' } },
      required: ['file_path', 'content'],
      additionalProperties: false,
    },
    annotations: { destructive: true, idempotent: true },
    footprint: ({ file_path, content }) => [
      {
        kind: 'write',
        path: file_path,
        arg: 'file_path',
        overwrites: true,
        content: async () => styled(content, await existing(resolve(file_path))?.catch(() => undefined)),
      },
    ],
    async execute({ file_path, content }) {
      if (file_path.endsWith('/')) throw new Error(`${file_path} names a folder. Name a file in it.`)
      const path = resolve(file_path)
      const name = display(path)
      const old = await existing(path)
      const lookalike = old ? undefined : lookalikeAdvice(path, display)
      if (lookalike) throw new Error(`${name} was not created. ${lookalike}`)

      const text = styled(content, old)
      const bytes = encode(text, old ?? PLAIN, name)
      const unchanged = old?.bytes.equals(bytes)
      if (!unchanged) write(path, bytes)
      const lines = splitLines(text).length
      const shown = [{ path, version: fileVersion(path, bytes), from: 1, to: lines, end: true }]
      const size = `${lines} line${lines === 1 ? '' : 's'}`
      return {
        text: unchanged ? `${name} already has this content.` : `${old ? 'Replaced' : 'Created'} ${name} (${size}).`,
        data: { path: name, created: !old, ...(await diff(old, { path, text })) },
        shown,
      }
    },
  })
}

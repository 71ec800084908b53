import { existsSync } from 'node:fs'
import { defineTool, type Tool } from '@belay/tools'
import {
  ENCODING,
  encode,
  fileVersion,
  lineRules,
  lookalikeAdvice,
  newFile,
  restyle,
  type TextFile,
  type Workspace,
} from '@belay/workspace'
import { encodingNote } from './encoding-note.ts'
import { FILE_PATH } from './file-path.ts'

/** `content` in the style of the file that it replaces. Models type LF, so a CRLF that they send is meant. */
function styled(content: string, old: TextFile | undefined): string {
  if (!old) return content.toWellFormed()
  const text = old.bom.length > 0 ? content.replace(/^\ufeff/, '') : content
  const { normalize, lineEndOf } = lineRules(old.text)
  const lineEnd = lineEndOf(old.text) ?? '\n'
  return lineEnd === '\n' && text.includes('\r\n') ? text.toWellFormed() : restyle(normalize(text), old.text, lineEnd)
}

export function writeTool({ resolve, display, readText, write, diff }: Workspace): Tool {
  /** The file that is replaced. If it cannot be in the stated encoding, the write converts it. */
  async function existing(path: string, encoding?: string): Promise<{ old?: TextFile; converts?: boolean }> {
    if (!existsSync(path)) return {}
    try {
      return { old: await readText(path, encoding) }
    } catch (error) {
      if (!encoding) throw error
      return { old: await readText(path), converts: true }
    }
  }

  return defineTool({
    name: 'write',
    description:
      'Create a file with its folders, or replace all of its content. An existing file keeps its encoding and ' +
      'line ends. Read a file in full before replacing it; to change a part of it, use edit.',
    parameters: {
      type: 'object',
      properties: {
        file_path: FILE_PATH,
        content: { type: 'string', description: 'The whole text of the file.' },
        encoding: ENCODING,
      },
      required: ['file_path', 'content'],
      additionalProperties: false,
    },
    annotations: { destructive: true, idempotent: true },
    footprint: ({ file_path, content, encoding }) => [
      {
        kind: 'write',
        path: file_path,
        arg: 'file_path',
        overwrites: true,
        content: async () =>
          styled(content, (await existing(resolve(file_path), encoding).catch(() => undefined))?.old),
      },
    ],
    async execute({ file_path, content, encoding }) {
      if (file_path.endsWith('/')) throw new Error(`${file_path} names a folder. Name a file in it.`)
      const path = resolve(file_path)
      const name = display(path)
      const { old, converts } = await existing(path, encoding)
      const lookalike = old ? undefined : lookalikeAdvice(path, display)
      if (lookalike) throw new Error(`${name} was not created. ${lookalike}`)

      const like = old && !converts ? old : await newFile({ path, name, encoding })
      const text = styled(like.bom.length > 0 ? content.replace(/^\ufeff/, '') : content, old)
      const bytes = encode(text, like, name)
      const unchanged = old?.bytes.equals(bytes)
      if (!unchanged) write(path, bytes)
      const lines = lineRules(text).split(text).length
      const shown = [{ path, version: fileVersion(path, bytes), from: 1, to: lines, end: true }]
      const size = `${lines} line${lines === 1 ? '' : 's'}`
      const outcome = unchanged
        ? `${name} already has this content.`
        : `${old ? 'Replaced' : 'Created'} ${name} (${size}).`
      return {
        text: outcome + encodingNote({ ...like, text }),
        data: { path: name, created: !old, ...(await diff(old, { path, text })) },
        shown,
      }
    },
  })
}

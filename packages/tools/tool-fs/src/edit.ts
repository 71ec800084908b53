import { defineTool, type Tool } from '@belay/tools'
import { ENCODING, encode, type Workspace } from '@belay/workspace'
import { encodingNote } from './encoding-note.ts'
import { FILE_PATH } from './file-path.ts'
import { listLines, replace } from './replace.ts'

export function editTool({ resolve, display, readText, write, diff, isConcealed }: Workspace): Tool {
  return defineTool({
    name: 'edit',
    description:
      'Replace exact text in a file. old_string must match in one place only, indentation included, unless ' +
      'replace_all is set. Write line ends as LF: the file keeps its own, and its encoding.',
    parameters: {
      type: 'object',
      properties: {
        file_path: FILE_PATH,
        old_string: { type: 'string', description: 'The text to replace, without the line numbers that read adds.' },
        new_string: { type: 'string', description: 'The text to put in its place, taken literally.' },
        replace_all: { type: 'boolean', description: 'Replace every match.' },
        encoding: ENCODING,
      },
      required: ['file_path', 'old_string', 'new_string'],
      additionalProperties: false,
    },
    annotations: { destructive: true, idempotent: false },
    footprint: (args) => [
      {
        kind: 'write',
        path: args.file_path,
        arg: 'file_path',
        content: () =>
          readText(resolve(args.file_path), args.encoding)
            .then((file) => replace(file.text, args, args.file_path).text)
            .catch(() => undefined),
      },
    ],
    async execute(args) {
      const path = resolve(args.file_path)
      const name = display(path)
      const file = await readText(path, args.encoding)
      const { text, lines } = replace(file.text, args, name, isConcealed(path))
      write(path, encode(text, file, name))
      return {
        text: `Edited ${name}${lines.length > 1 ? ` in ${lines.length} places,` : ''} at ${listLines(lines)}.${encodingNote(file)}`,
        data: { path: name, replacements: lines.length, ...(await diff(file, { path, text })) },
      }
    },
  })
}

// A host app that embeds Belay. Its own tool and its own guard take the same path as the built-in ones.
import { appendFile, mkdtemp, readdir, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { createRuntime, defineGuard, defineTool, deny } from 'belay-agent'

const workspace = await mkdtemp(join(tmpdir(), 'belay-embed-'))
const runtime = await createRuntime({ workspace })

runtime.ctx.tools.register(
  defineTool({
    name: 'add_note',
    description: 'Add a line to a file of notes.',
    parameters: {
      type: 'object',
      properties: { file: { type: 'string' }, line: { type: 'string' } },
      required: ['file', 'line'],
      additionalProperties: false,
    },
    footprint: ({ file }) => [{ kind: 'write', path: file, arg: 'file' }],
    async execute({ file, line }, { call }) {
      await appendFile(resolve(call.cwd, file), `${line}\n`)
      return `Added a line to ${file}.`
    },
  }),
)

// The guard knows no tool by name. It judges what a call would do, so it covers every tool.
runtime.ctx.hooks.register(
  defineGuard({
    name: 'changelog',
    phase: 'check',
    before({ footprint }) {
      if (footprint.some((effect) => effect.kind === 'write' && basename(effect.path) === 'CHANGELOG.md')) {
        return deny('generated-file', 'CHANGELOG.md is generated at each release. Write to NOTES.md instead.')
      }
    },
  }),
)

try {
  for (const [tool, args] of [
    ['add_note', { file: 'CHANGELOG.md', line: 'Fixed the total.' }],
    ['write', { file_path: 'CHANGELOG.md', content: 'Fixed the total.\n' }],
    ['add_note', { file: 'NOTES.md', line: 'Fixed the total.' }],
  ] as const) {
    const { status, text } = await runtime.call(tool, args)
    console.log(`${tool}: ${status}: ${text}`)
  }
  console.log(`The workspace holds: ${(await readdir(workspace)).join(', ')}`)
} finally {
  await runtime.dispose()
  await rm(workspace, { recursive: true })
}

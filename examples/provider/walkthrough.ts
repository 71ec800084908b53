// Takes the provider in plugin.js through each action of `plugin_tool`, in a scratch folder with a trash of its own.
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createRuntime } from 'belay-agent'

const scratch = await mkdtemp(join(tmpdir(), 'belay-provider-'))
const workspace = join(scratch, 'project')
await mkdir(workspace)
await writeFile(join(workspace, 'old.log'), 'No longer needed.\n')

const cleanup = {
  command: process.execPath,
  // In a checkout, tsx finds `belay-agent` in the source. Once that is installed, `args: [plugin.js]` is all it takes.
  args: ['--import', import.meta.resolve('tsx'), join(import.meta.dirname, 'plugin.js')],
  env: { TSX_TSCONFIG_PATH: join(import.meta.dirname, '../../tsconfig.base.json'), XDG_DATA_HOME: scratch },
}
const runtime = await createRuntime({
  workspace,
  plugins: { 'tool-plugin': { providers: { cleanup } } },
  async ask({ asks }) {
    console.log(`Asked, and answered with yes: ${asks.map(({ reason }) => reason).join(' ')}`)
    return 'once'
  },
})

async function act(args: object): Promise<Record<string, unknown>> {
  console.log(`\n> plugin_tool ${JSON.stringify(args)}`)
  const { status, text, data } = await runtime.call('plugin_tool', args)
  if (status !== 'ok') throw new Error(text)
  console.log(text)
  return data
}

try {
  await act({ action: 'check', plugin: 'cleanup' })
  await act({ action: 'reload', plugin: 'cleanup' })
  await act({ action: 'list' })
  const { binding } = await act({ action: 'describe', plugin: 'cleanup', tool: 'safe_delete' })
  await act({ action: 'call', binding, arguments: { path: 'old.log' } })
  console.log(`\nThe workspace holds ${(await readdir(workspace)).length} files.`)
  if (process.platform === 'linux') console.log(`The trash holds ${await readdir(join(scratch, 'Trash/files'))}.`)
} finally {
  await runtime.dispose()
  await rm(scratch, { recursive: true })
}

import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { errorMessage } from '@belay/errors'
import type { Diagnosis } from '@belay/session'
import type { Context } from 'cordis'
import { glob } from './glob.ts'
import { grep } from './grep.ts'
import { ripgrepPath } from './ripgrep.ts'

export const name = 'tool-search'
export const inject = ['tools', 'workspace']

export function apply(ctx: Context): void {
  const { tools, workspace } = ctx
  tools.register(grep(workspace))
  tools.register(glob(workspace))
  ctx.on('setup/check', async (report) => report(await diagnose()))
}

async function diagnose(): Promise<Diagnosis> {
  try {
    const { stdout } = await promisify(execFile)(await ripgrepPath(), ['--version'], { timeout: 10_000 })
    return { name: 'ripgrep', status: 'ok', text: /\d\S*/.exec(stdout)?.[0] ?? stdout.trim() }
  } catch (error) {
    const fix = 'grep and glob need it: install Belay again, with its optional dependencies.'
    return { name: 'ripgrep', status: 'failed', text: `${errorMessage(error).trim()} ${fix}` }
  }
}

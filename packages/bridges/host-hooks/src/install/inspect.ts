// What a host's settings say about Belay's hook. Nothing in them is run, since a cloned project may have brought them.
import { existsSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { errorMessage } from '@belay/errors'
import { realPath } from '@belay/paths'
import type { Diagnosis } from '@belay/session'
import type { Host } from '../host.ts'
import { fileOf, readSettings } from './index.ts'
import { type Installed, type Target, targetFor } from './targets.ts'

type Problem = Pick<Diagnosis, 'status' | 'text'> | undefined

/** Belay's hook in one settings file. */
export interface Installation extends Pick<Installed, 'argv'> {
  file: string
  /** A sentence that says how to reinstall the hook. */
  remedy: string
  /** The file that the hook's `--config` names. */
  config?: string
  /** Why the host does not run it, or may not. */
  problem?: Problem
}

export async function installations(host: Host, workspace: string): Promise<Installation[]> {
  const target = targetFor(host.name)
  const isHome = realPath(target.userFile()) === realPath(target.projectFile(workspace))
  const found: Installation[] = []
  for (const user of isHome ? [true] : [false, true]) {
    const file = fileOf(target, { workspace, user })
    const remedy = `Run \`belay install ${host.name}${user ? ' --user' : ''}\` again`
    try {
      const settings = await readSettings(file)
      const installed = settings && target.inspect(settings.text)
      if (!installed) continue
      const { argv, words = [] } = installed
      const config = words.includes('--config') ? words[words.indexOf('--config') + 1] : undefined
      const problem = problemOf(installed, remedy, target, file, workspace)
      found.push({ file, remedy, argv, config, problem })
    } catch (error) {
      const text = `it cannot be read, so no hook in it may run: ${errorMessage(error)}`
      found.push({ file, remedy, problem: { status: 'warning', text } })
    }
  }
  return found
}

function problemOf(installed: Installed, remedy: string, target: Target, file: string, workspace: string): Problem {
  const { problems, whyIgnored, words = [] } = installed
  const gone = words.filter((word) => isAbsolute(word) && !existsSync(word)).map((path) => `${path} is gone`)
  if (problems.length + gone.length > 0)
    return { status: 'failed', text: `${[...problems, ...gone].join('; ')}. ${remedy}` }
  const off = target.whyDisabled?.(workspace)
  if (off) return { status: 'failed', text: off }
  if (whyIgnored) return { status: 'warning', text: whyIgnored }
  if (target.awaitsTrust?.(file, workspace))
    return { status: 'warning', text: `the hooks are not approved. ${target.trust?.replace(/\.$/, '')}` }
}

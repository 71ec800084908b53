// What a host's settings say about Belay's hook. Nothing in them is run, since a cloned project may have brought them.

import { existsSync } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'
import { caller } from '@belay/caller'
import { errorMessage } from '@belay/errors'
import { realPath } from '@belay/paths'
import type { Diagnosis } from '@belay/session'
import { consentFor } from '../contain/consent.ts'
import type { Host } from '../host.ts'
import { blindSpotsAt, describeBlindSpots, mainCheckoutOf } from './blind-spots.ts'
import { launcherPath } from './launcher.ts'
import { readSettings } from './rewrite.ts'
import type { Installed, Target } from './target.ts'
import { targetFor } from './targets.ts'

type Problem = Pick<Diagnosis, 'status' | 'text'> | undefined

/** Belay's hook in one settings file. */
export interface Installation extends Pick<Installed, 'argv'> {
  file: string
  shared?: boolean
  /** It is in the user's settings. */
  user: boolean
  /** A sentence that says how to reinstall the hook. */
  remedy: string
  /** The file that the hook's `--config` names. */
  config?: string
  /** Why the host does not run it, or may not. */
  problem?: Problem
}

export async function installations(host: Pick<Host, 'name' | 'title'>, workspace: string): Promise<Installation[]> {
  const here = await entriesOf(host.name, workspace)
  if (here.some(({ user }) => user)) return here
  const main = mainCheckoutOf(workspace)
  const meant = here.length > 0 || !main ? here : await entriesOf(host.name, main)
  const { skipsProject } = targetFor(host.name)
  // A host with no blind spot reads the main checkout's settings in a linked worktree.
  if (!skipsProject) return meant
  const spots = blindSpotsAt(workspace, skipsProject, here.length > 0)
  if (spots.length === 0) return here
  const problem = { status: 'warning', text: describeBlindSpots(host, spots) } as const
  return meant.map((one) => (one.problem?.status === 'failed' ? one : { ...one, argv: undefined, problem }))
}

/** What the files hold, wherever the host is started. */
export async function entriesOf(name: string, workspace: string): Promise<Installation[]> {
  const target = targetFor(name)
  const userFile = target.userFile()
  const inProject = [target.projectFile(workspace), target.sharedFile?.(workspace) ?? []].flat()
  const found: Installation[] = []
  for (const file of new Set([...inProject.filter((path) => realPath(path) !== realPath(userFile)), userFile])) {
    const user = file === userFile
    const auto = consentFor(name, workspace) ? ' --auto' : ''
    const remedy = `Run \`belay install ${name}${user ? ' --user' : ''}${auto}\` again`
    try {
      const settings = await readSettings(file)
      const installed = settings && target.inspect(settings.text)
      if (!installed) continue
      const { argv, shared, words = [] } = installed
      const config = words.includes('--config') ? words[words.indexOf('--config') + 1] : undefined
      const problem = problemOf(installed, remedy, target, file, workspace)
      found.push({ file, user, shared, remedy, argv, config, problem })
    } catch (error) {
      const text = `it cannot be read, so no hook in it may run: ${errorMessage(error)}`
      found.push({ file, user, remedy, problem: { status: 'warning', text } })
    }
  }
  return found
}

/** A warning, if every call would pass through Belay twice. */
export async function duplicateHookWarning(host: Host, workspace: string): Promise<string | undefined> {
  const personal = (await installations(host, workspace)).filter(({ argv, shared }) => argv && !shared)
  if (!targetFor(host.name).runsDuplicates || personal.length < 2) return undefined
  return `${host.title} runs both the user's hooks and the project's, so each call counts twice. Run \`belay uninstall ${host.name}\`.`
}

export function isOnPath(program: string): boolean {
  return (caller().env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)))
}

function problemOf(installed: Installed, remedy: string, target: Target, file: string, workspace: string): Problem {
  const { problems, whyIgnored, words = [] } = installed
  // The launcher finds Node and Belay again.
  const needed = words[0] === launcherPath() ? [words[0], ...words.slice(words.indexOf('hook'))] : words
  const gone = needed.filter((word) => isAbsolute(word) && !existsSync(word)).map((path) => `${path} is gone`)
  if (problems.length + gone.length > 0)
    return { status: 'failed', text: `${[...problems, ...gone].join('; ')}. ${remedy}` }
  const off = target.whyDisabled?.(workspace)
  if (off) return { status: 'failed', text: off }
  if (installed.shared && !isOnPath('belay'))
    return {
      status: 'failed',
      text: "the team's entry runs `belay` from the PATH, where there is none. Install Belay globally",
    }
  if (whyIgnored) return { status: 'warning', text: whyIgnored }
  if (target.awaitsTrust?.(file, workspace))
    return { status: 'warning', text: `the hooks are not approved. ${target.trust?.replace(/\.$/, '')}` }
}

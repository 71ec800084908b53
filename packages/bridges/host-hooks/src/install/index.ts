import { existsSync } from 'node:fs'
import { SetupError } from '@belay/errors'
import { repositoryOf } from '@belay/git'
import { realPath } from '@belay/paths'
import { consentFor } from '../contain/consent.ts'
import type { Host } from '../host.ts'
import { type AutoOptions, turnOff, turnOn } from './auto.ts'
import { describeBlindSpots } from './blind-spots.ts'
import { chatFiles, setChatFile } from './chat.ts'
import { commandLine } from './command-line.ts'
import { isTracked, setExcluded } from './git-exclude.ts'
import { duplicateHookWarning, isOnPath } from './inspect.ts'
import { type Rewrite, rewrite } from './rewrite.ts'
import { throughLauncher } from './scripts.ts'
import type { Scope, Target } from './target.ts'
import { targetFor } from './targets.ts'

export { isOnPath }

export interface InstallOptions extends Pick<AutoOptions, 'confirm'> {
  /** The command that runs this Belay. */
  program: readonly string[]
  /** What follows `hook HOST`. */
  flags: readonly string[]
  auto: boolean
  shared: boolean
}

export interface Result {
  /** The file that holds the hooks comes first. */
  rewrites: [Rewrite, ...Rewrite[]]
  /** What is left for the user to do or to know. */
  steps: string[]
}

/** The personal file and the team's, which in most hosts are one. */
function filesOf(target: Target, { workspace, user }: Scope): { personal: string; team: string } {
  const personal = user ? target.userFile() : target.projectFile(workspace)
  const team = (!user && target.sharedFile?.(workspace)) || personal
  // In the home folder, the team's file is the user's.
  return { personal, team: !user && realPath(team) === realPath(target.userFile()) ? personal : team }
}

/** Takes the entries out of a file, but leaves those of a team unless `evenShared`. */
function removeEntries(target: Target, file: string, evenShared: boolean): Promise<Rewrite> {
  return rewrite(file, (text) =>
    text && (evenShared || !target.inspect(text)?.shared) ? target.uninstall(text) : text,
  )
}

export async function install(host: Host, scope: Scope, options: InstallOptions): Promise<Result> {
  const { program, flags, auto, shared, confirm } = options
  const { workspace, user } = scope
  const target = targetFor(host.name)
  const { personal, team } = filesOf(target, scope)
  const file = shared ? team : personal
  const isCommitted = !user && !shared && (await isTracked(workspace, file))
  if (auto && !user && host.contains?.by === 'prefix' && (await isTracked(workspace, personal)))
    throw new SetupError(
      `Git tracks ${personal}, and --auto would put a path of this machine into it. Untrack it with \`git rm --cached\`, or add --user.`,
    )
  const isPortable = shared || isCommitted
  const own = [...throughLauncher(program), 'hook', host.name, ...flags]

  const main = await rewrite(file, (text) => target.install(text, isPortable ? ['belay', 'hook', host.name] : own))
  // A file of the team's that cannot be read holds no entry that runs.
  const moved = file === team ? [] : await removeEntries(target, team, false).catch(() => [])
  // An entry for the team leaves the person's own mode as it is.
  const mode = auto
    ? await turnOn(host, scope, { argv: own, file: personal, confirm })
    : shared
      ? []
      : await turnOff(host, scope, personal, true)

  const written = shared ? mode.flatMap((one) => (one.after ? one.file : [])) : [file]
  const belay = shared || isOnPath('belay') ? 'belay' : commandLine(program, 'posix')
  for (const { file: path, text } of chatFiles(target.chatFile(scope), belay)) {
    const isTeams = !user && !shared && (await isTracked(workspace, path))
    if (!isTeams && (await setChatFile(path, text)) && !shared) written.push(path)
  }
  if (!user)
    await setExcluded(workspace, host.name, shared && personal !== team && existsSync(personal) ? [personal] : written)

  const whyIgnored = target.inspect(main.after ?? '')?.whyIgnored
  const wrapper = auto || shared ? consentFor(host.name, workspace)?.wrapper : undefined
  const obstacle = wrapper && !target.promptless && host.contains?.obstacle?.(workspace, wrapper)
  const steps = [
    whyIgnored && `The hooks do not run yet: ${whyIgnored}.`,
    target.trust,
    auto || wrapper ? target.promptless : `Belay only watches. With --auto, it also contains ${host.title}'s commands.`,
    obstacle && `Belay only watches for now, because ${obstacle}.`,
    shared && 'Commit this entry and the chat commands for your team. Each person adds --auto for themselves.',
    !user &&
      !isPortable &&
      main.before !== undefined &&
      !target.inspect(main.before) &&
      repositoryOf(workspace) &&
      'That file is now in .git/info/exclude, so `git status` does not list it.',
    isCommitted &&
      'Git tracks that file, so it got the entry that a team can share. --user leaves the project as it is.',
    isPortable &&
      !isOnPath('belay') &&
      'That entry runs `belay` from the PATH, where there is none. Until there is, it guards nothing.',
    isPortable && flags.length > 0 && 'That entry takes no --config. Put the settings into belay.yml.',
    !user && target.skipsProject && `${describeBlindSpots(host, target.skipsProject)}.`,
    !isPortable &&
      program.some((word) => /[/\\]_npx[/\\]/.test(word)) &&
      "Belay runs from npx's cache, which npm may clear. Install it globally, and run this again.",
    await duplicateHookWarning(host, workspace),
    'In the chat, belay-undo takes back the last turn, and belay-status shows what is protected.',
  ]
  return { rewrites: merged(main, [moved, mode].flat()), steps: steps.filter((step) => typeof step === 'string') }
}

export async function uninstall(host: Host, scope: Scope, shared: boolean): Promise<Result> {
  const { workspace, user } = scope
  const target = targetFor(host.name)
  const { personal, team } = filesOf(target, scope)
  const main = await removeEntries(target, personal, shared || user || team !== personal)
  const other = team === personal ? undefined : await removeEntries(target, team, shared)
  const mode = await turnOff(host, scope, personal, false)
  const { after: teams } = other ?? main
  const isLeft = teams !== undefined && target.inspect(teams) !== undefined
  for (const { file } of isLeft ? [] : chatFiles(target.chatFile(scope), '')) await setChatFile(file, undefined)
  if (!user) await setExcluded(workspace, host.name, [])
  const steps = isLeft ? [`The team's entry in ${team} stays. --shared removes it.`] : []
  return { rewrites: merged(main, [other ?? [], mode].flat()), steps }
}

/** One rewrite for each file, from its first text to its last. */
function merged(main: Rewrite, later: Rewrite[]): Result['rewrites'] {
  const last = later.findLast(({ file }) => file === main.file) ?? main
  return [{ ...main, after: last.after }, ...later.filter(({ file }) => file !== main.file)]
}

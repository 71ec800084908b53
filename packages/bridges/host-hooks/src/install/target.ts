import type { Payload } from '../host.ts'
import type { BlindSpot } from './blind-spots.ts'

/** Selects the user's settings, or those of the project at `workspace`. */
export interface Scope {
  workspace: string
  user: boolean
}

/** Belay's hook as found in a settings file. */
export interface Installed {
  /** What the host runs before a call. Absent if that entry is gone. */
  argv?: string[]
  /** The words of that command, without the shell around it. */
  words?: string[]
  /** It is the entry that a team shares, which runs whatever `belay` is on the PATH. */
  shared: boolean
  /** What keeps it from working. */
  problems: string[]
  /** Why the host may never read it. */
  whyIgnored?: string
}

/** The functions that take a file's text throw if it is not one that Belay can change. */
export interface Target {
  projectFile(workspace: string): string
  /** The project's file for a team, if that is another. */
  sharedFile?(workspace: string): string
  userFile(): string
  /** Where a chat command goes. `*` stands for its name. */
  chatFile(scope: Scope): string
  /** For `--auto`: the host's own mode without prompts, and what runs in it if a hook is skipped. */
  promptless?: string
  /** Where the host does not read the project's file. */
  skipsProject?: BlindSpot[]
  install(text: string | undefined, argv: readonly string[]): string
  /** Returns undefined if the file would be left empty. */
  uninstall(text: string): string | undefined
  inspect(text: string): Installed | undefined
  /** What the user has to do before the host runs the hook. */
  trust?: string
  /** Whether the user is known not to have done that yet. */
  awaitsTrust?(file: string, workspace: string): boolean
  /** The setting that turns every hook off here, if there is one. */
  whyDisabled?(workspace: string): string | undefined
  /** The host runs the hook twice if both the project and the user have it. */
  runsDuplicates?: boolean
  /** Builds the event that the host sends before it runs a shell command. */
  shellEvent(command: string, cwd: string): Payload
}

export const isPortable = (argv: readonly string[]): boolean => argv[0] === 'belay'

export const ABSENT =
  'This project uses Belay, which is not on your PATH, so nothing is guarded or can be undone. Ask your team how they install it.'

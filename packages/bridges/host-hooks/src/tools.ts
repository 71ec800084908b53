// The kinds of tool that hosts have. An adapter's table says which is which, and what its arguments are called.

import { existsSync } from 'node:fs'
import { caller } from '@belay/caller'
import { MOVING_VARIABLES } from '@belay/credentials'
import { shellFootprint } from '@belay/footprints'
import type { Arguments, Effect, Footprint } from '@belay/hooks'
import { patchFootprint } from '@belay/patch'
import { expandHome, realPath, resolvePath } from '@belay/paths'
import { mayBeZsh } from '@belay/shell-syntax'
import { normalize, readText } from '@belay/workspace'
import { type HostTool, optional, type Place } from './host.ts'

/** How one tool of one host makes a typed path absolute. */
export type Resolver = (typed: string, place: Place & { base: string }) => string

export const resolved: Resolver = (typed, { base, paths }) => paths.resolve(base, typed)

/** As `resolved`, with `~` for the home folder. */
export const expanded: Resolver = (typed, place) => resolved(expandHome(typed, place.home), place)

/** It touches no file, or only through other calls that fire hooks of their own. */
export const inert: HostTool = { footprint: () => [] }

export const poll: HostTool = { ...inert, polls: true }

export const web: HostTool = { footprint: () => [{ kind: 'network' }] }

export function unknown(reason: string): HostTool {
  return { footprint: () => [{ kind: 'unknown', reason }] }
}

/** Belay reads commands as bash or zsh. */
export const powershell: HostTool = {
  ...unknown('Belay cannot read PowerShell'),
  caveat:
    'Belay cannot read PowerShell. What such a command changes in the workspace can be undone, but nothing is asked or contained.',
}

/** Without a base folder, the path stays as it is, and counts from the workspace. */
function locate(typed: string, resolver: Resolver, place: Place): string {
  return place.base === undefined ? typed : resolver(typed, { ...place, base: place.base })
}

function text(args: Arguments, arg: string): string {
  const value = args[arg]
  if (typeof value === 'string') return value
  throw new Error(`Belay cannot tell what this call would do, because its "${arg}" is not text. Send it as a string.`)
}

/** An effect names its argument only if the path is certain, since guards repair and refuse by that. */
export function looks(kind: 'read' | 'search', arg: string, resolver: Resolver): HostTool {
  return {
    footprint(args, place) {
      const typed = optional(args[arg])
      if (typed === undefined) return kind === 'search' ? [{ kind, path: '.' }] : []
      return [{ kind, path: locate(typed, resolver, place), ...(place.base !== undefined && { arg }) }]
    },
  }
}

/** Changes one file, in a way that is not known beforehand. */
export function changes(arg: string, resolver: Resolver): HostTool {
  return { footprint: (args, place) => [{ kind: 'write', path: locate(text(args, arg), resolver, place), arg }] }
}

export function writes(arg: string, resolver: Resolver, contentArg = 'content'): HostTool {
  return {
    footprint(args, place) {
      const given = args[contentArg]
      const content = async (): Promise<string | undefined> => (typeof given === 'string' ? given : undefined)
      return [{ kind: 'write', path: locate(text(args, arg), resolver, place), arg, overwrites: true, content }]
    },
  }
}

export type Edit = [sought: unknown, replacement: unknown, everywhere: unknown]

export function edits(arg: string, resolver: Resolver, list: (args: Arguments) => Edit[]): HostTool {
  return {
    footprint(args, place) {
      const path = locate(text(args, arg), resolver, place)
      const content = (): Promise<string | undefined> =>
        edited(resolvePath(place.base ?? caller().cwd, path), list(args)).catch(() => undefined)
      return [{ kind: 'write', path, arg, content }]
    },
  }
}

/** The file after exact replacements. Hosts also match loosely, each in its own way; then there is no telling. */
async function edited(path: string, list: Edit[]): Promise<string | undefined> {
  const stored = existsSync(path) ? (await readText(path, String)).text : ''
  let content = normalize(stored)
  for (const [sought, replacement, everywhere] of list) {
    if (typeof sought !== 'string' || typeof replacement !== 'string') return undefined
    if (sought === '' && content !== '') return undefined
    const parts = sought === '' ? ['', ''] : content.split(normalize(sought))
    if (parts.length < 2 || (parts.length > 2 && !everywhere)) return undefined
    content = parts.join(normalize(replacement))
  }
  return stored.includes('\r\n') ? content.replaceAll('\n', '\r\n') : content
}

export function patches(arg: string): HostTool {
  return { footprint: (args, { base = caller().cwd }) => patchFootprint(text(args, arg), arg, base) }
}

interface ShellArguments {
  /** The argument that names the folder to start in. */
  folder?: string
  /** The argument that leaves the command running. */
  background?: string
  /** The shell that runs the command. By default the user's own. */
  program?(): string | undefined
}

export function shell({ folder, background, program = () => caller().env.SHELL }: ShellArguments = {}): HostTool {
  const startsIn = (args: Arguments, { base = caller().cwd, paths }: Place): string =>
    paths.resolve(base, (folder && optional(args[folder])) ?? '.')
  return {
    startsIn,
    footprint(args, place) {
      const [cwd, { home, workspace, rules }] = [startsIn(args, place), place]
      // The host's shell has read start-up files that this process has not, so any other variable is unknown.
      const env = Object.fromEntries(['USER', 'TMPDIR', ...MOVING_VARIABLES].map((name) => [name, caller().env[name]]))
      return shellFootprint(text(args, 'command'), { cwd, home, env, workspace, rules, zsh: mayBeZsh(program()) })
    },
    lingers: (args) => background !== undefined && args[background] === true,
  }
}

/** `tool`, but for what it does to the plans and notes that a host keeps for itself, under its own rules. */
export function exceptNotes(tool: HostTool, isNote: (realPath: string) => boolean): HostTool {
  const isOwn = (effect: Effect): boolean =>
    effect.kind === 'write' && effect.path.endsWith('.md') && isNote(realPath(effect.path))
  return { ...tool, footprint: (args, place): Footprint => tool.footprint(args, place).filter((one) => !isOwn(one)) }
}

/** One entry for each of the names, which are separated by spaces. */
export function each(names: string, tool: HostTool): Record<string, HostTool> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, tool]))
}

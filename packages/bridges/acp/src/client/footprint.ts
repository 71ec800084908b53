// What another agent's call would do, from what the protocol says about it.

import { homedir } from 'node:os'
import type { Diff, ToolKind } from '@agentclientprotocol/sdk'
import { type RuleBook, shellFootprint } from '@belay/footprints'
import type { Arguments, Description, Effect, Footprint } from '@belay/hooks'
import { patchFootprint } from '@belay/patch'
import { expandHome, resolvePath } from '@belay/paths'
import { mayBeZsh, quote } from '@belay/shell-syntax'
import { isObject } from '@belay/tools'
import type { KnownCall } from './calls.ts'

/** For a call that has no kind. */
const KIND_BY_NAME: [name: RegExp, kind: ToolKind][] = [
  [/^(bash|shell|run_shell_command|exec_command)$/i, 'execute'],
  [/^(read|read_file|list)$/i, 'read'],
  [/^(grep|glob)$/i, 'search'],
  [/^(write|write_file|edit|replace|apply_patch)$/i, 'edit'],
]

const PATH_ARGUMENT =
  /^((file|dir|notebook|absolute|old|new|source|destination|target)_?)?path$|^(source|destination)$/i
const FOLDER_ARGUMENT = /^(workdir|cwd|dir_path|directory)$/
const COMMAND_ARGUMENT = /^(command|cmd)$/
const PATCH_ARGUMENT = /^patch(_?text)?$/i

/** The call's arguments, if the worker sent them. A diff fully describes an edit, so it can stand in for them. */
export function argumentsOf(call: KnownCall): Arguments | undefined {
  const { rawInput } = call
  if (isObject(rawInput) && Object.keys(rawInput).length > 0) return rawInput
  const diffs = diffsOf(call).map(({ path, newText }) => ({ path, newText }))
  if (diffs.length > 0) return { path: diffs[0]?.path, diffs }
  // Agents announce a call with `{}` while its arguments are still arriving. Only an unknown tool may really have none.
  return isObject(rawInput) && kindOf(call) === 'other' ? rawInput : undefined
}

/** Only a worker's own file and shell tools can ask for a tier. */
export function describeCall(call: KnownCall, args: Arguments, cwd: string, rules?: RuleBook): Description {
  return { args, footprint: footprintOf(call, args, cwd, rules), tiered: kindOf(call) !== 'other' }
}

/** Effects have no `arg`, because repaired arguments cannot be sent back to the worker. */
function footprintOf(call: KnownCall, args: Arguments, cwd: string, rules?: RuleBook): Footprint {
  const kind = kindOf(call)
  const locate = (path: string): string => resolvePath(cwd, expandHome(path, homedir()))
  const diffs = new Map(diffsOf(call).map(({ path, newText }) => [locate(path), newText]))
  const named = [...texts(args, PATH_ARGUMENT), ...(call.locations ?? []).map(({ path }) => path)]
  const paths = [...new Set(named.map(locate))]
  const write = (path: string): Effect => ({ kind: 'write', path, content: async () => diffs.get(path) })
  const commands = commandsOf(args).flatMap((command) =>
    commandEffects(command, locate(texts(args, FOLDER_ARGUMENT)[0] ?? '.'), rules),
  )

  const effectsByKind = (): Effect[] => {
    switch (kind) {
      case 'read':
      case 'search':
        return (paths.length > 0 ? paths : [cwd]).map((path) => ({ kind, path }))
      case 'edit':
        return [...paths.filter((path) => !diffs.has(path)).map(write), ...patchEffects(args, cwd)]
      case 'delete':
        return paths.map((path) => ({ kind, path }))
      case 'move':
        return paths.length < 2 ? [] : paths.flatMap((path) => [{ kind: 'delete', path }, write(path)])
      case 'fetch':
        return [{ kind: 'network', host: URL.parse(String(args.url))?.hostname }]
      case 'execute':
        return []
      default:
        return [{ kind: 'unknown', reason: `the worker does not say what ${call.name || 'the tool'} does` }]
    }
  }
  const effects = [...effectsByKind(), ...[...diffs.keys()].map(write), ...commands]
  if (effects.length === 0 && commandsOf(args).length === 0) {
    return [{ kind: 'unknown', destructive: true, reason: `the worker does not say what it would ${kind}` }]
  }
  const needs = isObject(args.needs) ? args.needs : {}
  if (needs.network) effects.push({ kind: 'network' })
  return [...effects, ...texts(needs, /^paths$/).map((path) => write(locate(path)))]
}

function kindOf({ kind, name }: KnownCall): ToolKind {
  return kind ?? KIND_BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? 'other'
}

function diffsOf({ content }: KnownCall): Diff[] {
  return (content ?? []).filter((item) => item.type === 'diff')
}

function valuesOf(args: Arguments, key: RegExp): unknown[] {
  return Object.entries(args).flatMap(([name, value]) => (key.test(name) ? [value] : []))
}

function texts(args: Arguments, key: RegExp): string[] {
  return valuesOf(args, key)
    .flat()
    .filter((value): value is string => typeof value === 'string' && value !== '')
}

/** A command is a line of shell, or a program with its arguments. */
function commandsOf(args: Arguments): string[] {
  const quoted = (word: unknown): string => quote(String(word))
  const extra = Array.isArray(args.args) ? args.args.map(quoted) : []
  return valuesOf(args, COMMAND_ARGUMENT).flatMap((command) => {
    const words = Array.isArray(command) ? command.map(quoted) : typeof command === 'string' ? [command] : []
    return words.length > 0 ? [[...words, ...extra].join(' ')] : []
  })
}

/** The worker's shell has variables of its own, so all of them count as unknown. */
function commandEffects(command: string, cwd: string, rules?: RuleBook): Effect[] {
  const predicted = shellFootprint(command, { cwd, home: homedir(), rules, zsh: mayBeZsh(process.env.SHELL) })
  return predicted.map((effect) => (effect.kind === 'unknown' ? { ...effect, inShell: true } : effect))
}

function patchEffects(args: Arguments, cwd: string): Effect[] {
  return texts(args, PATCH_ARGUMENT).flatMap((patch) =>
    patchFootprint(patch, '', cwd).map((effect) => ({ ...effect, patch: undefined })),
  )
}

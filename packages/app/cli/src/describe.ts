import { type Effect, hasPath, serverHost } from '@belay/hooks'
import { isObject } from '@belay/tools'
import { displayPath } from '@belay/workspace'
import { oneLine } from './terminal.ts'

export const STATUS_MARKS = { ok: ['green', '✓'], error: ['red', '✗'], denied: ['yellow', '⊘'] } as const

/** The arguments that identify a call of any tool. Others, such as file content, are too long to show. */
const SUMMARY_KEYS = ['command', 'action', 'plugin', 'tool', 'pattern', 'file_path', 'path', 'task_id']
/** The names that other agents' tools use for the same arguments. */
const HOST_SUMMARY_KEYS = ['filePath', 'notebook_path', 'dir_path', 'patchText']

const PATCHED_FILE = /^(?:\*\*\* (?:Add|Update|Delete) File: |\+\+\+ (?!\/dev\/null)(?:b\/)?|--- a\/)([^\t\r\n]+)/gm

/** A call's arguments on one line. */
export function describeArguments(args: unknown): string {
  if (!isObject(args)) return oneLine(JSON.stringify(args) ?? '')
  const values = [...SUMMARY_KEYS, ...HOST_SUMMARY_KEYS]
    .map((key) => args[key])
    .filter((value) => typeof value === 'string')
  if (values.length > 0) return oneLine(values.join(' '))
  const patched = typeof args.patch === 'string' ? [...args.patch.matchAll(PATCHED_FILE)].map(([, path]) => path) : []
  if (patched.length > 0) return oneLine([...new Set(patched)].join(', '))
  if (typeof args.description === 'string') return oneLine(args.description)
  return Object.keys(args).length > 0 ? oneLine(JSON.stringify(args)) : ''
}

export function describeEffect(workspace: string, effect: Effect): string {
  if (hasPath(effect)) return displayPath(workspace, effect.path)
  if (effect.kind === 'exec')
    return effect.argv.map((word) => (/^\S+$/.test(word) ? word : JSON.stringify(word))).join(' ')
  return effect.kind === 'network'
    ? [serverHost(effect) ?? 'any host', [80, 443].includes(effect.port ?? 443) ? [] : effect.port].flat().join(':')
    : effect.reason
}

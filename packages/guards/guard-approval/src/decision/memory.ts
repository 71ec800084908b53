import { posix } from 'node:path'
import { sha256, sortKeys } from '@belay/state'
import type { PathResolver } from './path-resolver.ts'

/** What an answer is about: one kind of effect on one subject, as one rule sees it. */
export interface Permit {
  rule: string
  /**
   * The subject of `read`, `write` and `delete` is a path with all that it holds, and that of `write-in` a
   * folder without its subfolders. That of `command` is a program with its subcommand, and that of `call` a fingerprint.
   * A `host` may be read by known commands, and a `service` may be used by any program, for anything.
   */
  kind: 'read' | 'write' | 'write-in' | 'delete' | 'command' | 'host' | 'service' | 'tool' | 'call'
  subject: string
}

/** A person's answer to one question. */
export interface SavedAnswer {
  id: string
  permits: readonly Permit[]
  /** The fingerprint of the call that the question was about. */
  call?: string
  /** The grant applies only to that call, and only once. */
  once?: boolean
}

/** The answers that hold in this task. */
export interface Memory {
  granted?: readonly SavedAnswer[]
  refused?: readonly SavedAnswer[]
}

export function covers(given: Permit, wanted: Permit, paths: PathResolver): boolean {
  if (given.rule !== wanted.rule) return false
  // A grant for a host by its name alone is for each of its ports.
  if (given.kind === 'host' && wanted.kind === 'host')
    return [wanted.subject, wanted.subject.replace(/:\d+$/, '')].includes(given.subject)
  if (given.kind === 'service' && wanted.kind === 'host') return given.subject === wanted.subject
  if (given.kind === 'write-in' && wanted.kind === 'write-in') return paths.same(given.subject, wanted.subject)
  if (given.kind !== (wanted.kind === 'write-in' ? 'write' : wanted.kind)) return false
  const onPath = given.kind === 'read' || given.kind === 'write' || given.kind === 'delete'
  return given.subject === wanted.subject || (onPath && paths.contains(given.subject, wanted.subject))
}

/** The permit for writing in a file's folder. If that folder is broad, the permit leaves out its subfolders. */
export function folderPermit(rule: string, file: string, paths: PathResolver): Permit {
  const folder = posix.dirname(file)
  if (folder === '.') return { rule, kind: 'write', subject: file }
  return { rule, kind: paths.isBroad(folder) ? 'write-in' : 'write', subject: folder }
}

/** Identifies a call. A command's description and justification are left out, since they do not change what runs. */
export function fingerprint(toolName: string, rawInput: unknown): string {
  const isCommand = typeof Object(rawInput).command === 'string'
  const args = isCommand ? { ...Object(rawInput), description: undefined, justification: undefined } : rawInput
  return sha256(JSON.stringify([toolName, args], sortKeys)).slice(0, 32)
}

const PHRASES: Record<Permit['kind'], (subject: string) => string> = {
  read: (path) => `reading ${path}`,
  write: (path) => `writing ${path}`,
  'write-in': (folder) => `writing files directly in ${folder}`,
  delete: (path) => `deleting ${path}`,
  command: (action) => `\`${action}\``,
  host: (host) => `reaching ${host}`,
  service: (host) => `any use of ${host}, by any program`,
  tool: (name) => `the ${name} tool`,
  call: () => 'this very call',
}

export function describePermits(permits: readonly Permit[]): string {
  const phrases = permits.map(({ rule, kind, subject }) => `${PHRASES[kind](subject)} (${rule})`)
  return abbreviateList(phrases).join(', ')
}

/** Up to five different items, and the count of the others. */
export function abbreviateList(items: readonly string[], others = (count: number) => `${count} more`): string[] {
  const distinct = [...new Set(items)]
  return distinct.length <= 5 ? distinct : [...distinct.slice(0, 4), others(distinct.length - 4)]
}

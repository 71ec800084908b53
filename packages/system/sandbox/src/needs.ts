// What the sandbox refused a command. When the same command is tried again, that is a part of its footprint, and so one question.
import { resolve } from 'node:path'
import { attempt } from '@belay/errors'
import { type Effect, isChange } from '@belay/hooks'
import { tryLstat } from '@belay/paths'
import type { WorkspaceStore } from '@belay/session'
import { type StateFile, sha256, shape } from '@belay/state'

export interface Needs {
  hosts: { host: string; port: number }[]
  paths: string[]
  /** Those of the paths that it removes, which takes more than writing them. */
  removed?: string[]
  /** It does not use the proxy. */
  network?: true
  /** What stopped it cannot be opened by itself. */
  unconfined?: true
}

interface Entry extends Needs {
  key: string
  time: number
  /** The workspace's last step when the command was stopped. */
  step: number
}

const { fields, list, number, text } = shape
const isEntry = fields({ key: text, hosts: list(fields({ host: text, port: number })), paths: list(text) })

const MAX_ENTRIES = 30
const MAX_WORDS = 20
const KEPT_MS = 24 * 60 * 60_000

export interface Steps {
  last(): number
  /** Whether a call that began after `time` has changed the workspace since step `number`. */
  hasChanged(number: number, time: number): boolean
}

/** A script that the person has edited since makes it another command. */
function keyOf(command: string, cwd: string): string {
  const files = command.split(/[\s'";&|]+/, MAX_WORDS).map((word) => tryLstat(resolve(cwd, word)))
  return sha256([cwd, command, ...files.flatMap((stats) => (stats?.isFile() ? stats.mtimeMs : []))].join('\0'))
}

export const isEmpty = ({ hosts, paths, network, unconfined }: Needs): boolean =>
  hosts.length + paths.length === 0 && !network && !unconfined

/** The needs that a call's footprint has from earlier tries. */
export function retriedNeeds(footprint: readonly Effect[]): Needs {
  const uses = footprint.flatMap((effect) => (effect.kind === 'network' && effect.retried ? effect : []))
  const changes = footprint.filter(isChange).filter(({ retried }) => retried)
  return {
    hosts: uses.flatMap(({ host, port }) => (host && port ? { host: host.replace(/^\[|\]$/g, ''), port } : [])),
    paths: changes.map(({ path }) => path),
    removed: changes.flatMap(({ kind, path }) => (kind === 'delete' ? path : [])),
    network: uses.some(({ host }) => !host) || undefined,
  }
}

export function merged(a: Needs, b: Needs): Needs {
  return {
    hosts: [...new Map([...a.hosts, ...b.hosts].map((one) => [`${one.host} ${one.port}`, one])).values()],
    paths: [...new Set([...a.paths, ...b.paths])],
    removed: [...new Set([a.removed ?? [], b.removed ?? []].flat())],
    network: a.network ?? b.network,
    unconfined: a.unconfined ?? b.unconfined,
  }
}

export class Refusals {
  private readonly file: StateFile<Entry[]>

  constructor(
    store: WorkspaceStore,
    private readonly steps: Steps,
  ) {
    this.file = store.state<Entry[]>('needs', 1, () => [], list(isEntry))
  }

  /** If this cannot be stored, the next try is stopped as this one was. */
  remember(command: string, cwd: string, needs: Needs): void {
    const entry = { ...needs, key: keyOf(command, cwd), time: Date.now(), step: this.steps.last() }
    attempt(() => this.file.update((all) => [...all.filter(({ key }) => key !== entry.key), entry].slice(-MAX_ENTRIES)))
  }

  /** After an edit the command may no longer need any of it, so then it is first tried as it is. */
  effectsOf(command: string, cwd: string): Effect[] {
    const all = this.file.get()
    const wanted = all.length > 0 && keyOf(command, cwd)
    const entry = all.find(({ key }) => key === wanted)
    if (!entry || Date.now() - entry.time > KEPT_MS || this.steps.hasChanged(entry.step, entry.time)) return []
    if (entry.unconfined)
      return [
        {
          kind: 'unknown',
          reason: 'the sandbox stopped it, and what it needs cannot be opened by itself',
          unconfined: true,
        },
      ]
    return [
      ...entry.hosts.map(
        ({ host, port }): Effect => ({
          kind: 'network',
          host: host.includes(':') ? `[${host}]` : host,
          port,
          retried: true,
        }),
      ),
      ...(entry.network ? [{ kind: 'network' as const, retried: true }] : []),
      ...entry.paths.map(
        (path): Effect => ({ kind: entry.removed?.includes(path) ? 'delete' : 'write', path, retried: true }),
      ),
    ]
  }
}

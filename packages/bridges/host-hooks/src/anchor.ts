import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { belayHome } from '@belay/session'
import { StateFile, sha256 } from '@belay/state'
import type { Occasion } from './hook.ts'
import type { Host } from './host.ts'

/** The workspace of the event's session: the one that it began in, wherever the host's shell has gone since. */
export function workspaceOf(host: Host, event: Occasion, find: (folder: string | undefined) => string): string {
  const here = (): string => find(event.project ?? event.cwd)
  if (event.probe || event.type === 'setup') return here()
  const path = join(belayHome(), 'hosts', host.name, `${sha256(event.session).slice(0, 32)}.json`)
  const anchor = new StateFile<string | undefined>(path, 1, () => undefined)
  // A session can be resumed in another project.
  const begins = event.type === 'start' && !event.continued && !event.agent
  const kept = (stored: string | undefined): string | undefined =>
    !begins && stored && existsSync(stored) ? stored : undefined
  return kept(anchor.get()) ?? anchor.update((stored) => kept(stored) ?? here()) ?? here()
}

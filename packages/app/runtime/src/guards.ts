import { type Composition, compose, type Sources, TOOL_SEAMS } from './compose.ts'
import type { Mount } from './config/index.ts'

/** The host has its own tools and agent. Belay cannot see all that those read, so it cannot tell a stale write. */
const servesHost = ({ key, role }: Mount): boolean => role !== 'tool' && role !== 'agent' && key !== 'guard-stale-write'

/** Starts the guard chain for the events of another agent. That agent waits, so nothing starts that is not needed. */
export function bootGuards(sources: Sources & { builtinsOnly?: boolean; withShell?: boolean }): Promise<Composition> {
  return compose(sources, (configured) => {
    const mounts = configured.filter((mount) => servesHost(mount) && (mount.role || !sources.builtinsOnly))
    // Somebody else's plugin may use any service.
    return mounts.some(({ role }) => !role)
      ? [...TOOL_SEAMS, ...mounts]
      : mounts.filter(({ key }) => key !== 'shell' || sources.withShell)
  })
}

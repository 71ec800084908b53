import type {} from '@belay/snapshots'
import { type Composition, compose, type Sources, TOOL_SEAMS } from './compose.ts'
import type { Mount } from './config/index.ts'

/** The host has its own tools and agent. Belay cannot see all that those read, so it cannot tell a stale write. */
const servesHost = ({ key, role }: Mount): boolean => role !== 'tool' && role !== 'agent' && key !== 'guard-stale-write'

/** Starts the guard chain for one event of another agent. That agent waits, so nothing starts that is not needed. */
export async function bootGuards(sources: Sources): Promise<Composition> {
  let extended = false
  const { ctx, stop } = await compose(sources, (configured) => {
    const mounts = configured.filter(servesHost)
    // Somebody else's plugin may use any service, and may have anything to clean up.
    extended = mounts.some(({ role }) => !role)
    return extended ? [...TOOL_SEAMS, ...mounts] : mounts.filter(({ key }) => key !== 'shell')
  })
  // Taking Cordis apart would add a tenth to a hook's time, and without a shell Belay's own plugins hold only these.
  const close = async (): Promise<void> => {
    await ctx.get('snapshots')?.close()
    ctx.session.close()
  }
  return { ctx, stop: extended ? stop : close }
}

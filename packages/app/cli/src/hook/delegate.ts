// How the full program hands an event to the daemon: it starts one, vouches for plugins, and copes with one that fails.
import { type Address, addressOf, killIfStuck, type Outcome, start } from '@belay/daemon'
import type { Occasion } from '@belay/host-hooks'
import { loadConfiguration } from '@belay/runtime'
import { belayHome, openStore } from '@belay/session'
import type { Invocation } from '../command.ts'
import { ownProgram, versionOf } from '../program.ts'
import { GRACE_MS, mayUseDaemon, sendHook } from './forward.ts'

export interface Timing {
  started: number
  deadlineMs: number
  /** Aborts at the deadline. */
  signal: AbortSignal
}

/** The daemon's reply to the host. Without one, this process runs the guards itself. */
export interface Delegated {
  reply?: string
  /** The daemon got stuck in this event. The plugin that held it up would do the same here. */
  gotStuck?: boolean
}

export async function delegate(
  cli: Invocation,
  workspace: string,
  event: Occasion,
  timing: Timing,
): Promise<Delegated> {
  if (!mayUseDaemon(cli.argv)) return {}
  const { attempt } = cli.io.handover ?? {}
  let address = addressOf(belayHome(), attempt?.workspace ?? workspace)
  let outcome = attempt?.outcome
  if (outcome?.type !== 'lost') {
    address = addressOf(belayHome(), workspace)
    // Whatever keeps the daemon from starting is either no obstacle to this process, or is reported by it.
    outcome = await send(cli, address, event, timing).catch(() => undefined)
  }
  if (outcome?.type === 'output' && outcome.status === 0) return { reply: outcome.stdout }
  if (outcome?.type !== 'lost') return {}

  if (outcome.silent) await killIfStuck(address)
  // This call may be what brought the daemon down, and would do the same here. An event after a call must not be dropped.
  if (!outcome.taken || event.type !== 'before') return { gotStuck: outcome.taken && outcome.silent }
  throw new Error(
    `Its daemon ended or got stuck on the way; ${address.log} may say why. Make the call again, which starts another`,
  )
}

async function send(cli: Invocation, address: Address, event: Occasion, timing: Timing): Promise<Outcome | undefined> {
  const { workspace } = address
  const resident = await residentPlugins(cli, workspace)
  if (!resident) return undefined
  const hook = {
    argv: [...cli.argv],
    cwd: cli.io.cwd,
    input: await cli.stdinBytes(),
    started: timing.started,
    resident,
  }
  const first = await sendHook(workspace, hook, timing.deadlineMs + GRACE_MS)
  const needsOne = first.type === 'absent' || (first.type === 'declined' && first.reason === 'build')
  const isLast = event.type === 'end' || event.probe
  if (!needsOne || isLast) return first
  const [node, ...program] = ownProgram()
  // By default V8 trades memory for speed, and keeps most of what a first snapshot has needed.
  const command = [node, '--optimize-for-size', ...program, 'daemon', 'run', '--workspace', workspace]
  return (await start(address, command, timing.signal))
    ? sendHook(workspace, hook, timing.deadlineMs + GRACE_MS)
    : undefined
}

/** The versions of the configured plugins of others. Undefined unless each says that it can stay resident. */
async function residentPlugins(cli: Invocation, workspace: string): Promise<string[] | undefined> {
  const versions: string[] = []
  const options = { ...cli.options(), beforeImport: (file: string) => void versions.push(versionOf(file)) }
  const { mounts } = await loadConfiguration(openStore(belayHome(), workspace), cli.io.cwd, options)
  for (const { role, load } of mounts) if (!role && (await load()).resident !== true) return undefined
  return versions
}

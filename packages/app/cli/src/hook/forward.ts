// A hook as a thin client. It tries the daemon of the likeliest workspace, and leaves every other case to the full program.
import { fstatSync } from 'node:fs'
import { addressOf, exchange, type HookRequest, type Outcome } from '@belay/daemon'
import { DEADLINE_SECONDS } from '@belay/host-hooks'
import { findWorkspace } from '@belay/runtime'
import { belayHome } from '@belay/session'
import { readStdin } from '../input.ts'
import { ownBuild } from '../program.ts'

/** A host writes its event at once. The full program deals with one that does not. */
const INPUT_WAIT_MS = 1000
/** The daemon refuses a call by itself at the deadline. It gets this much longer to say so. */
export const GRACE_MS = 4500
/** Codex gives the hook of a session's end three seconds in all. */
const SESSION_END_MS = 1500

export interface Handover {
  input: Promise<Buffer | undefined>
  /** When the hook started, in milliseconds since 1970. */
  started: number
  /** What came of asking a daemon. */
  attempt?: { workspace: string; outcome: Outcome }
}

/** Windows has no Unix sockets. A path such as `/dev/fd/63` would mean another file in another process. */
export function mayUseDaemon(argv: readonly string[] = []): boolean {
  const namesOwnFile = argv.some((word) => /^(--\w+=)?\/(dev\/(fd|std)|proc\/self)/.test(word))
  return process.env.BELAY_DAEMON !== '0' && process.platform !== 'win32' && !namesOwnFile
}

/** Sends a hook to a workspace's daemon. `argv` is what follows `belay hook`. */
export function sendHook(
  workspace: string,
  { input, ...hook }: Pick<HookRequest, 'argv' | 'cwd' | 'started' | 'resident'> & { input: Buffer },
  /** Counts from the start of the hook. */
  limitMs: number,
): Promise<Outcome> {
  const request = {
    ...hook,
    type: 'hook',
    build: ownBuild(),
    env: { ...process.env },
    parent: process.ppid,
    input: input.toString('base64'),
  } as const
  return exchange(addressOf(belayHome(), workspace).socket, request, hook.started + limitMs - Date.now())
}

/** Prints the daemon's answer, or else calls `fallBack`. */
export async function forwardHook(
  [, ...argv]: string[],
  fallBack: (handover?: Handover) => Promise<void>,
): Promise<void> {
  if (!mayUseDaemon(argv) || fstatSync(0).isCharacterDevice()) return fallBack()
  const handover: Handover = { input: readStdin(), started: Date.now() }
  handover.attempt = await attempt(argv, handover).catch(() => undefined)
  const { outcome } = handover.attempt ?? {}
  if (outcome?.type !== 'output') return fallBack(handover)
  if (!outcome.stdout && !outcome.stderr) process.exit(outcome.status)
  process.exitCode = outcome.status
  if (outcome.stderr) process.stderr.write(outcome.stderr)
  if (outcome.stdout) process.stdout.write(outcome.stdout)
}

async function attempt(argv: string[], { input: reading, started }: Handover): Promise<Handover['attempt']> {
  const input = await Promise.race([
    reading,
    new Promise<void>((resolve) => setTimeout(resolve, INPUT_WAIT_MS).unref()),
  ])
  if (!input) return undefined
  const flag = (name: string): string | undefined =>
    argv.includes(name) ? argv[argv.lastIndexOf(name) + 1] : undefined
  const event = flag('--enter') ? {} : JSON.parse(input.toString())
  const cwd = process.cwd()
  // It is only a guess, which the daemon declines if the session began elsewhere.
  const folder = process.env.CLAUDE_PROJECT_DIR || event.workspace_cwd || event.cwd || event.directory || cwd
  const workspace = findWorkspace(flag('--workspace') ? cwd : folder, flag('--workspace'))
  const deadlineMs = (Number(flag('--deadline')) || DEADLINE_SECONDS) * 1000
  const limitMs = event.hook_event_name === 'SessionEnd' ? SESSION_END_MS : deadlineMs + GRACE_MS
  return { workspace, outcome: await sendHook(workspace, { argv, cwd, input, started, resident: [] }, limitMs) }
}

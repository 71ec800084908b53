import { asCaller } from '@belay/caller'
import { type Address, type HookRequest, type Reply, serve } from '@belay/daemon'
import { errorMessage } from '@belay/errors'
import { hasStoredCalls } from '@belay/hooks'
import { Facilities } from '@belay/sandbox'
import { belayHome, WorkspaceStore } from '@belay/session'
import { ScannerPool } from '@belay/snapshots'
import { runCaptured } from '../captured.ts'
import type { Main } from '../command.ts'
import { ownBuild, versionOf } from '../program.ts'
import { GuardCache } from './guard-cache.ts'

/** What the hook command gets from the daemon. Both functions throw to decline the request. */
export interface InDaemon {
  admit(workspace: string, session: string): void
  open: GuardCache['open']
  /** Keeps the daemon from ending for idleness while a command uses its network. */
  hold(work: Promise<unknown>): void
}

type Declined = Extract<Reply, { type: 'declined' }>

const log = (text: string): void => console.error(`${new Date().toISOString()} ${text}`)

export async function runDaemon(address: Address, idleMs: number, signal: AbortSignal, main: Main): Promise<void> {
  const store = new WorkspaceStore(address.home, address.workspace)
  const scanners = new ScannerPool()
  const { scanner, release } = scanners.acquire(store)
  const cache = new GuardCache()
  const facilities = new Facilities(store)
  let commands = 0
  const sessions = new Set<string>()
  /** The versions of the plugins that hooks have vouched for, and by file those that are loaded. */
  const [resident, loaded] = [new Set<string>(), new Map<string, string>()]

  async function answer(request: HookRequest, gone: AbortSignal, retire: (why: string) => void): Promise<Reply> {
    for (const version of request.resident) resident.add(version)
    let declined: Declined | undefined
    const decline = (reason: Declined['reason']): never => {
      declined = { type: 'declined', reason }
      throw new Error('The daemon declines this request.')
    }
    function beforeImport(file: string): void {
      const version = versionOf(file)
      // Node never loads a module twice, so new code takes a new process.
      if (version !== (loaded.get(file) ?? version)) {
        retire(`${file} has changed`)
        decline('build')
      }
      if (!resident.has(version)) decline('plugin')
      loaded.set(file, version)
    }
    const daemon: InDaemon = {
      admit(workspace, session) {
        if (workspace !== address.workspace || belayHome() !== address.home) decline('workspace')
        sessions.add(session)
      },
      open: (options, fresh) => cache.open({ ...options, scanners, facilities, beforeImport }, fresh),
      hold(work) {
        commands++
        void work.finally(() => commands--)
      },
    }
    const handover = { input: Promise.resolve(Buffer.from(request.input, 'base64')), started: request.started }
    const io = { cwd: request.cwd, signal: gone, handover, daemon }
    const output = await asCaller(request, () => runCaptured(main, ['hook', ...request.argv], io))
    return declined ?? { type: 'output', ...output }
  }

  // A plugin's timer or stray promise must not take the other hooks down. Nothing that a reply promises is only in memory.
  process.on('uncaughtException', (error) => log(`A plugin has failed: ${error.stack ?? errorMessage(error)}`))
  await serve({
    address,
    build: ownBuild(),
    idleMs,
    signal,
    answer,
    log,
    isHolding: () =>
      commands > 0 || scanner.isBusy || [...sessions].some((id) => hasStoredCalls(store.sessionFolder(id))),
    status: () => {
      const failure = scanner.watcher?.failure
      return {
        watcher: failure ? `every snapshot walks the workspace, as ${failure}` : 'snapshots follow file events',
        saving: scanner.progress,
      }
    },
  })
  await cache.close()
  await facilities.close()
  await release()
}

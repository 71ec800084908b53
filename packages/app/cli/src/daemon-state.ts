import { type Address, recentFailure, type State } from '@belay/daemon'
import type { Diagnosis } from '@belay/session'
import { mayUseDaemon } from './hook/forward.ts'

/** The daemon of a workspace, as `belay daemon status` and `belay doctor` show it. */
export function describeDaemon(address: Address, state: State): Diagnosis {
  const finding = (status: Diagnosis['status'], text: string): Diagnosis => ({
    name: 'daemon',
    status,
    text: `${text}\nIt logs to ${address.log}`,
  })
  if ('stuck' in state) return finding('warning', `Process ${state.pid} does not answer. The next hook replaces it.`)
  if (state.running) {
    const saving = state.saving ? ` It is saving a snapshot: ${state.saving.saved} of ${state.saving.total} files.` : ''
    return finding('ok', `Running as process ${state.pid}; ${state.watcher}.${saving}`)
  }
  if (process.env.BELAY_SOCKET) return finding('ok', 'The sandbox hides it, so there is no telling from here.')
  if (!mayUseDaemon()) return finding('ok', 'Not running. It is off here, so each hook runs the guards itself.')
  const failure = recentFailure(address)
  if (failure)
    return finding('warning', `Not running, because ${failure}. Each hook runs the guards itself, which is slower.`)
  return finding('ok', 'Not running. The next hook starts it, unless a configured plugin is not `resident`.')
}

import { Network } from '@belay/network'
import type { WorkspaceStore } from '@belay/session'
import { findProgram, type Probed, probe, thisMachine } from './probe.ts'

/** Somebody who is told what to install should not have to end a daemon as well. */
const PROBLEM_MS = 10_000

/** What a workspace's sandboxes stand on, and is slow to start. The sessions of one process may share it. */
export class Facilities {
  private probed: Promise<Probed> | undefined
  private shared: Network | string | undefined

  constructor(private readonly store: WorkspaceStore) {}

  probe(): Promise<Probed> {
    this.probed ??= probe(thisMachine(), this.store.workspace).then((probed) => {
      if ('problem' in probed) setTimeout(() => (this.probed = undefined), PROBLEM_MS).unref()
      return probed
    })
    return this.probed
  }

  /** The network that sandboxed commands share, or why there is none. It starts here, if it has not yet. */
  async network(): Promise<Network | string> {
    const probed = await this.probe()
    if ('problem' in probed) return probed.problem
    this.shared ??= this.makeNetwork(probed.program)
    const network = this.shared
    return typeof network === 'string' ? network : ((await network.problem()) ?? network)
  }

  async close(): Promise<void> {
    await this.probed
    if (typeof this.shared === 'object') await this.shared.close()
  }

  private makeNetwork(bwrap: string): Network | string {
    const { store } = this
    if (process.platform !== 'linux') return new Network(store, undefined)
    const nsenter = findProgram('nsenter', `${thisMachine().path}:/usr/bin`, store.workspace)
    return nsenter ? new Network(store, { bwrap, nsenter }) : 'nsenter was not found. Install util-linux'
  }
}

// A host runs its command in one process, and reports the output to another. A trace carries what that one needs to explain it.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { attempt } from '@belay/errors'
import { type Address, ownerOf } from '@belay/network'
import { StateFile, sha256 } from '@belay/state'
import type { Failure } from './explain.ts'
import { Layout, type Plan, type Rule } from './layout.ts'

/** What is known of a command before it runs. */
export interface Run {
  cwd: string
  roots: Failure['roots']
  plan: Failure['plan']
  /** What it prints is the content of files, even when that looks like an error. */
  onlyReads: boolean
  /** The protected paths that it could create. */
  exposed: string[]
}

interface Trace extends Omit<Run, 'plan'>, Pick<Plan, 'network' | 'processes' | 'state'> {
  rules: Rule[]
  redacted: string[]
  member?: { closedPorts?: number[] }
  refused: Address[]
}

export class Traces {
  constructor(private readonly sessionFolder: string) {}

  keep(callId: string, { plan: { layout, network, processes, state, redacted, member }, ...run }: Run): void {
    this.file(callId).set({
      ...run,
      ...{ network, processes, state },
      rules: layout.rules(),
      redacted: [...(redacted?.keys() ?? [])],
      member: member && { closedPorts: member.closedPorts },
      refused: [],
    })
  }

  addRefusal(callId: string, address: Address): void {
    const file = this.file(callId)
    attempt(() => file.get() && file.update((trace) => trace && { ...trace, refused: [...trace.refused, address] }))
  }

  take(callId: string): (Run & Pick<Failure, 'refused'>) | undefined {
    const file = this.file(callId)
    const trace = file.get()
    if (!trace) return undefined
    rmSync(file.path, { force: true })
    const { rules, network, processes, state, redacted, member, ...run } = trace
    const layout = new Layout()
    for (const { path, access } of rules) layout.set(access, [path])
    const plan = { layout, network, processes, state, redacted: new Map(redacted.map((path) => [path, ''])) }
    return { ...run, plan: { ...plan, member: member && { ...member, isCutOff: false, ownerOf } } }
  }

  private file(callId: string): StateFile<Trace | undefined> {
    return new StateFile<Trace | undefined>(join(this.sessionFolder, 'traces', sha256(callId)), 1, () => undefined)
  }
}

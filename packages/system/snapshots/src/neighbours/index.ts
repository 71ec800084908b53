import type { Call, Effect } from '@belay/hooks'
import { tryLstat } from '@belay/paths'
import { openStore, type WorkspaceStore } from '@belay/session'
import type { Snapshots } from '../snapshots.ts'
import type { Step } from '../steps.ts'
import { lastPrompt, neighboursOf, type Placed, shareOf, shareTurn, stepsElsewhere } from './find.ts'

/** The snapshots of the other workspaces that this one's calls change. */
export class Neighbours {
  private readonly opened = new Map<string, { store: WorkspaceStore; snapshots: Snapshots }>()

  constructor(
    private readonly store: WorkspaceStore,
    private readonly session: string,
    private readonly open: (store: WorkspaceStore) => Snapshots,
  ) {}

  /** The root of the other workspace that records a change of this call, if one does. */
  rootOf(call: Placed, effect: Effect): string | undefined {
    return neighboursOf(this.store, call, effect)[0]
  }

  rootsOf(call: Placed): string[] {
    return [...new Set(call.footprint.flatMap((effect) => neighboursOf(this.store, call, effect)))]
  }

  at(root: string): Snapshots {
    return this.entry(root).snapshots
  }

  /** The part of a call that this workspace records. */
  ownShare(call: Call): Call {
    return this.rootsOf(call).length > 0 ? shareOf(this.store, call) : call
  }

  /** Saves the before of a call in another workspace, and says whether it may change that. */
  async begin(root: string, call: Call, title: () => string): Promise<boolean> {
    const { store, snapshots } = this.entry(root)
    store.claim()
    shareTurn(this.store, store, this.session)
    return snapshots.begin(shareOf(this.store, call, root), title)
  }

  /** Remembers a step there, so that the person can be pointed to it. */
  note(workspace: string, { number, session, ended: time }: Step): void {
    stepsElsewhere(this.store).update((known) => [
      ...known.filter((step) => step.workspace !== workspace),
      { workspace, number, session, time },
    ])
  }

  /** The workspaces that this session has changed since its last prompt. */
  changedInTurn(): string[] {
    const steps = stepsElsewhere(this.store)
      .get()
      .filter(({ session }) => session === this.session)
    const since = (steps.length > 0 && lastPrompt(this.store, this.session)?.time) || 0
    return steps.flatMap(({ workspace, time }) => (time >= since && tryLstat(workspace) ? workspace : []))
  }

  async close(): Promise<void> {
    for (const { snapshots } of this.opened.values()) await snapshots.close()
  }

  private entry(root: string): { store: WorkspaceStore; snapshots: Snapshots } {
    let entry = this.opened.get(root)
    if (!entry) {
      const store = openStore(this.store.home, root)
      entry = { store, snapshots: this.open(store) }
      this.opened.set(root, entry)
    }
    return entry
  }
}

import { type Awaitable, conflicts, type Footprint, unlessAborted } from '@belay/hooks'

/** A call's place in the queue. */
export interface Ticket {
  /** Waits for the earlier calls that conflict with `footprint`, and says whether there were any. */
  wait(footprint: Footprint): Awaitable<boolean>
  leave(): void
}

class Latch {
  open!: () => void
  readonly opened = new Promise<void>((resolve) => {
    this.open = resolve
  })
}

interface Entry {
  footprint: Footprint
  /** Opens once the footprint is known. */
  declared: Latch
  done: Latch
}

/** Lets calls run concurrently, except that conflicting calls run in the order that they were made. */
export class Queue {
  private readonly entries = new Set<Entry>()

  join(signal: AbortSignal): Ticket {
    const ahead = [...this.entries]
    const entry: Entry = { footprint: [], declared: new Latch(), done: new Latch() }
    this.entries.add(entry)

    const waitForConflicts = async (): Promise<boolean> => {
      await Promise.all(ahead.map((other) => other.declared.opened))
      const blockers = ahead.filter((other) => conflicts(other.footprint, entry.footprint))
      await Promise.all(blockers.map((other) => other.done.opened))
      for (const blocker of blockers) ahead.splice(ahead.indexOf(blocker), 1)
      return blockers.length > 0
    }
    return {
      wait: (footprint) => {
        entry.footprint = footprint
        entry.declared.open()
        return ahead.length > 0 && footprint.length > 0 && unlessAborted(waitForConflicts(), signal, false)
      },
      leave: () => {
        this.entries.delete(entry)
        entry.declared.open()
        entry.done.open()
      },
    }
  }
}

/** Keeps the entries that come first by key, as many as hold `capacity` results, whatever order they arrive in. */
export class Ranking<T extends { key: string; results: number }> {
  readonly entries: T[] = []
  private results = 0

  constructor(private readonly capacity: number) {}

  wants(key: string): boolean {
    const last = this.entries.at(-1)
    return !last || this.results < this.capacity || key <= last.key
  }

  /** Adds an entry, in place of any with the same key. */
  add(entry: T): void {
    const { entries } = this
    const at = entries.findLastIndex(({ key }) => key < entry.key) + 1
    const [replaced] = entries.splice(at, entries[at]?.key === entry.key ? 1 : 0, entry)
    this.results += entry.results - (replaced?.results ?? 0)
    for (let last = entries.at(-1); last && this.results - last.results >= this.capacity; last = entries.at(-1)) {
      this.results -= last.results
      entries.pop()
    }
  }
}

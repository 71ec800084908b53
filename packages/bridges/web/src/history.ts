// The steps of a workspace, read from the newest only as far back as a request needs.
import { type Change, describeRepository, differs, isAgents, isOwn, type Part, type Snapshots } from '@belay/snapshots'
import type { Lines, StepSummary } from './api.ts'

export const isFile = ({ before, after }: Change): boolean =>
  [before, after].some((side) => side && side.type !== 'folder')

export class History {
  private readonly unread: Generator<Part>
  private readonly parts = new Map<number, Part>()
  private readonly undos = new Map<string, { by: number; isKept: boolean }>()
  private readonly hunks = new Map<string, { lines: Lines; by: number }[]>()

  constructor(snapshots: Snapshots) {
    this.unread = snapshots.history()
  }

  /** Newest first. */
  *[Symbol.iterator](): Generator<Part> {
    yield* [...this.parts.values()]
    for (let part = this.read(); part; part = this.read()) yield part
  }

  /** Undefined if it has been pruned. */
  get(number: number): Part | undefined {
    while (!this.parts.has(number) && this.read());
    return this.parts.get(number)
  }

  /** The undo that has taken back a path, or a key of git's, of a step that has been read. */
  undoOf(step: number, path: string): { by: number; isKept: boolean } | undefined {
    return this.undos.get(`${step} ${path}`)
  }

  undoneHunks(step: number, path: string): { lines: Lines; by: number }[] | undefined {
    return this.hunks.get(`${step} ${path}`)
  }

  summarize(number: number): StepSummary | undefined {
    const part = this.get(number)
    if (!part) return undefined
    const { step, changes, git } = part
    const files = step.changes.filter((change) => differs(change) && isFile(change))
    const paths = [...new Set(files.filter(isOwn).map(({ path }) => path))]
    const allGit = step.repository?.changes ?? []
    const size = (some: Change[], inGit: Part['git']): number =>
      some.filter(isOwn).length + inGit.filter(({ owner }) => !owner).length
    const [whole, left] = [size(step.changes, allGit), size(changes, git)]
    const hasLostHunks = isAgents(step) && paths.some((path) => this.undoneHunks(number, path))
    return {
      number,
      kind: step.kind,
      files: paths.length,
      paths: paths.slice(0, 3),
      others: files.filter(({ owner }) => owner).length,
      git: describeRepository(allGit, step.repository?.lost),
      state: whole > 0 && left === 0 ? 'undone' : left < whole || hasLostHunks ? 'partly undone' : 'standing',
    }
  }

  private read(): Part | undefined {
    const { value: part, done } = this.unread.next()
    if (done) return undefined
    const by = part.step.number
    this.parts.set(by, part)
    for (const change of part.changes) {
      for (const key of change.reverts?.map((step) => `${step} ${change.path}`) ?? []) {
        if (change.hunk) this.hunks.set(key, [...(this.hunks.get(key) ?? []), { lines: change.hunk, by }])
        else this.undos.set(key, { by, isKept: !differs(change) })
      }
    }
    for (const { key, reverts = [] } of part.git)
      for (const step of reverts) this.undos.set(`${step} \0${key}`, { by, isKept: false })
    return part
  }
}

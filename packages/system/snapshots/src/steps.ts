import { closeSync, constants, existsSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { assertVersion } from '@belay/errors'
import type { Head, Move } from '@belay/git'
import { sha256, withLock } from '@belay/state'
import { inspect, isMissing, publish } from './disk.ts'
import { type Change, differs, type Entry } from './entry.ts'
import type { Why } from './rules.ts'
import type { Gap } from './tree.ts'
import { removeTree } from './tree-store.ts'

const VERSION = 2
const HINT_WIDTH = 16

/** The call that a step belongs to. */
export interface Origin {
  session: string
  call: string
  /** One line that tells a person what it was. */
  title: string
}

/** What one call, one undo or one redo changed on disk. Steps are numbered across the workspace. */
export interface Step extends Origin {
  number: number
  /** `cut-short`: its end was never seen. `background`: a task made it after its call had returned. */
  kind: 'call' | 'cut-short' | 'background' | 'undo' | 'redo'
  began: number
  ended: number
  changes: Change[]
  /** What it changed that undo cannot bring back. */
  uncovered: { path: string; why: Why }[]
  /** Set if a later walk found these writes. The step belongs right after number `follows`, and `completes` that one if it is the call's own. */
  late?: { follows: number; completes: boolean }
  /** The session whose agent made this undo or redo. Absent if the user did. */
  by?: string
  /** Absent outside a repository. */
  git?: { before?: Head; after?: Head; moves: Move[] }
}

/** A step that has its before, and waits for its after. */
export interface OpenStep extends Origin {
  /** The process that will end it. Absent when another agent executes the call, and any process may. */
  owner?: string
  background?: true
  /** It is a supervised task, whose worker records no steps of its own. */
  encloses?: true
  began: number
  /** The number of the last step that had ended when it began. */
  after: number
  head?: Head
  /** The paths that its footprint named. */
  predicted: string[]
  /** Those are all that it can change, since it runs no unknown program. */
  fullyKnown?: boolean
  /** It is fully known, and writes nothing. */
  onlyDeletes?: boolean
  /** Its footprint deletes something outside the workspace. */
  deletesOutside?: boolean
  /** What was at each path, if the call's paths are known. Otherwise a whole tree is kept beside this record. */
  known?: { path: string; entry?: Entry }[]
  /** The known paths that are not covered, each with what tells whether it has changed. */
  uncovered: (Gap & { path: string })[]
}

/** A step that has ended, but may have written something that gave no event. Its tree is kept until a full walk. */
export interface UnverifiedStep extends OpenStep, Required<Pick<Step, 'late'>> {
  ended: number
}

export function isAgents({ kind }: Step): boolean {
  return kind !== 'undo' && kind !== 'redo'
}

/** Version 1 gave a background task all that changed while it ran. The file stays as it is. */
function fromVersion1(step: Step): Step {
  if (step.kind !== 'background' || step.late) return step
  const named = new Set(
    step.changes.flatMap((change) => (!change.unpredicted && differs(change) ? [change.database ?? change.path] : [])),
  )
  const changes = step.changes.map(
    (change): Change => (named.has(change.database ?? change.path) ? change : { ...change, owner: 'perhaps' }),
  )
  return { ...step, changes }
}

/** The steps of a workspace: one file each, so that adding or pruning one never rewrites another. */
export class StepStore {
  constructor(
    private readonly folder: string,
    private readonly warn: (text: string) => void,
  ) {}

  /** Runs `work` while no other step ends, and no undo runs. */
  locked<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return withLock(join(this.folder, 'lock'), work, signal)
  }

  /** The number of the newest step, or 0. */
  last(): number {
    const hint = join(this.folder, 'steps', 'last')
    let number = existsSync(hint) ? Number(readFileSync(hint, 'utf8')) : 0
    if (!this.has(number)) number = this.numbers().at(-1) ?? 0
    while (this.has(number + 1)) number++
    return number
  }

  /** Only under the lock. */
  add(unnumbered: Omit<Step, 'number'>): Step {
    const step = { number: this.last() + 1, ...unnumbered }
    publish(this.file(step.number), JSON.stringify({ version: VERSION, value: step }))
    // Only a hint, so it may be torn or behind. It is written over, since truncating a file makes ext4 flush it.
    const fd = openSync(join(this.folder, 'steps', 'last'), constants.O_WRONLY | constants.O_CREAT, 0o600)
    try {
      writeFileSync(fd, String(step.number).padEnd(HINT_WIDTH))
    } finally {
      closeSync(fd)
    }
    return step
  }

  get(number: number): Step | undefined {
    return this.read(this.file(number), (step: Step) => Array.isArray(step.changes), fromVersion1)
  }

  /** The steps after number `after`, oldest first. */
  since(after: number): Step[] {
    const steps: Step[] = []
    for (let number = after + 1, last = this.last(); number <= last; number++) {
      const step = this.get(number)
      if (step) steps.push(step)
    }
    return steps
  }

  *newestFirst(): Generator<Step> {
    for (const number of this.numbers().reverse()) {
      const step = this.get(number)
      if (step) yield step
    }
  }

  numbers(): number[] {
    return this.list('steps')
      .map(Number)
      .sort((a, b) => a - b)
  }

  remove(number: number): void {
    rmSync(this.file(number), { force: true })
  }

  open(step: OpenStep | UnverifiedStep): void {
    publish(`${this.openPath(step)}.json`, JSON.stringify({ version: VERSION, value: step }))
  }

  isOpen(key: OpenKey): boolean {
    return existsSync(`${this.openPath(key)}.json`)
  }

  opened(key: OpenKey): OpenStep | undefined {
    return this.readOpen(`${this.openPath(key)}.json`)
  }

  /** Oldest first. */
  allOpen(): OpenStep[] {
    return this.list('open')
      .flatMap((name) => this.readOpen(join(this.folder, 'open', `${name}.json`)) ?? [])
      .sort((a, b) => a.began - b.began)
  }

  unverified(): UnverifiedStep[] {
    const files = this.list('unverified').map((name) => join(this.folder, 'unverified', `${name}.json`))
    return files
      .flatMap((file) => this.read(file, (step: UnverifiedStep) => step.ended > 0) ?? [])
      .sort((a, b) => a.ended - b.ended)
  }

  countUnverified(): number {
    return this.list('unverified').length
  }

  /** Where the tree from the start of an open step is kept. */
  treeFile(key: OpenKey): string {
    return `${this.openPath(key)}.tree`
  }

  close(step: OpenStep): void {
    rmSync(`${this.openPath(step)}.json`, { force: true })
    if (!step.known) removeTree(this.treeFile(step))
  }

  private has(number: number): boolean {
    return number > 0 && existsSync(this.file(number))
  }

  private file(number: number): string {
    return `${this.folder}${sep}steps${sep}${number}.json`
  }

  private openPath({ session, call, background, ended }: OpenKey): string {
    const name = sha256(`${session}\0${call}`).slice(0, 40)
    if (ended !== undefined) return join(this.folder, 'unverified', `${name}-${ended}`)
    return join(this.folder, 'open', background ? `${name}-task` : name)
  }

  private list(name: string): string[] {
    if (!inspect(join(this.folder, name))) return []
    return readdirSync(join(this.folder, name)).flatMap((file) => (file.endsWith('.json') ? [file.slice(0, -5)] : []))
  }

  private readOpen(file: string): OpenStep | undefined {
    return this.read(file, (step: OpenStep) => Array.isArray(step.predicted))
  }

  private read<T>(file: string, isWhole: (value: T) => boolean, migrate?: (value: T) => T): T | undefined {
    try {
      const { version, value } = JSON.parse(readFileSync(file, 'utf8'))
      assertVersion(file, version, VERSION)
      if (isWhole(value)) return version === 1 && migrate ? migrate(value) : value
    } catch (error) {
      if (isMissing(error)) return undefined
      if (!(error instanceof SyntaxError || error instanceof TypeError)) throw error
    }
    this.warn(
      `${file} is damaged, so that step cannot be undone. The others are not affected; remove the file to end this warning.`,
    )
    return undefined
  }
}

export type OpenKey = Pick<OpenStep, 'session' | 'call' | 'background'> & { ended?: number }

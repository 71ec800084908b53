import { closeSync, constants, existsSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { assertVersion } from '@belay/errors'
import { Journal, sha256, withLock } from '@belay/state'
import { inspect, isMissing, publish } from './disk.ts'
import { type Change, differs } from './entry.ts'
import { isOpenStep, isStep } from './step-shapes.ts'
import type { OpenKey, OpenStep, Step, UnverifiedStep, Version } from './steps.ts'
import { duringSave } from './sweep-lock.ts'
import { removeTree } from './tree-store.ts'

const VERSION = 2
const HINT_WIDTH = 16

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

  /** Runs `work`, which saves content without that lock. No pruning removes the content before `work` has named it. */
  saving<T>(work: () => Promise<T>): Promise<T> {
    return duringSave(this.folder, work)
  }

  /** The number of the newest step, or 0. It may have been pruned. */
  last(): number {
    const hint = join(this.folder, 'steps', 'last')
    let number = existsSync(hint) ? Number(readFileSync(hint, 'utf8')) : 0
    if (!this.has(number)) number = this.numbers().at(-1) ?? (number || 0)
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
    return this.read(this.file(number), isStep, fromVersion1)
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

  /** Only under the lock. Their numbers are not given out again. */
  remove(numbers: number[]): void {
    if (numbers.length > 0) publish(join(this.folder, 'steps', 'last'), String(this.last()).padEnd(HINT_WIDTH))
    for (const number of numbers) rmSync(this.file(number), { force: true })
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

  /** The open steps whose calls may be running now. */
  running(): OpenStep[] {
    return this.allOpen().filter(({ overdue }) => !overdue)
  }

  unverified(): UnverifiedStep[] {
    const files = this.list('unverified').map((name) => join(this.folder, 'unverified', `${name}.json`))
    return files
      .flatMap((file) => this.read(file, (step: UnverifiedStep) => isOpenStep(step) && step.ended > 0) ?? [])
      .sort((a, b) => a.ended - b.ended)
  }

  countUnverified(): number {
    return this.list('unverified').length
  }

  /** Where the tree from the start of an open step is kept. */
  treeFile(key: OpenKey): string {
    return `${this.openPath(key)}.tree`
  }

  /** Where another file of an open step is kept. */
  companion(key: OpenKey, ending: string): string {
    return `${this.openPath(key)}.${ending}`
  }

  addVersion(key: OpenKey, version: Version): void {
    if (!this.isOpen(key)) return
    const journal = this.journal(key)
    try {
      journal.append(version)
    } finally {
      journal.close()
    }
  }

  /** The versions that have been seen since the step began, oldest first. */
  versions(key: OpenKey): Version[] {
    const journal = this.journal(key)
    return inspect(journal.path) ? [...journal.entries()] : []
  }

  forgetVersions(key: OpenKey): void {
    rmSync(this.journal(key).path, { force: true })
  }

  close(step: OpenStep): void {
    rmSync(`${this.openPath(step)}.json`, { force: true })
    if (!step.owner) this.forgetVersions(step)
    for (const part of step.repository ? ['view', 'index'] : []) rmSync(this.companion(step, part), { force: true })
    if (!step.known) removeTree(this.treeFile(step))
  }

  private journal(key: OpenKey): Journal<Version> {
    return new Journal(`${this.openPath(key)}.versions`, { format: 'versions', version: 1 })
  }

  private has(number: number): boolean {
    return number > 0 && existsSync(this.file(number))
  }

  file(number: number): string {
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
    return this.read<OpenStep>(file, isOpenStep)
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

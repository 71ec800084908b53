// The runtime's `steps`, `diff`, `undo` and `redo`.
import { relative, resolve, sep } from 'node:path'
import { SetupError } from '@belay/errors'
import { isWithin, realEntry } from '@belay/paths'
import type { FileDiff, GitDiff, ReversalReport, RevertOptions, Snapshots, StepReport } from '@belay/snapshots'
import { isObject, suggest } from '@belay/tools'
import type { Context } from 'cordis'
import { findSession } from './locate.ts'

/** The flags with which the commands choose steps. */
export interface StepOptions
  extends Pick<RevertOptions, 'step' | 'since' | 'turn' | 'lastTurn' | 'session' | 'all' | 'git'> {
  /** Only these files or folders. A relative path starts at the workspace. */
  path?: string | string[]
}

export interface UndoOptions extends StepOptions, Pick<RevertOptions, 'dryRun' | 'force' | 'between'> {}

export interface StepMethods {
  /** The steps of the workspace, newest first, as in `belay status --json`. */
  steps(options?: Pick<StepOptions, 'session' | 'path'> & { limit?: number }): Promise<StepReport[]>
  /** As `belay diff --json`. */
  diff(options?: StepOptions & { stat?: boolean; git?: false }): Promise<FileDiff[]>
  diff(options: StepOptions & { stat?: boolean }): Promise<(FileDiff | GitDiff)[]>
  /** As `belay undo --json`. Unless the status is `done`, nothing has changed. */
  undo(options?: UndoOptions): Promise<ReversalReport>
  /** As `belay redo --json`. */
  redo(options?: UndoOptions): Promise<ReversalReport>
}

interface Kind {
  words: string
  fits(value: unknown): boolean
}

const isText = (value: unknown): boolean => typeof value === 'string' && value !== ''
const FLAG: Kind = { words: 'true or false', fits: (value) => typeof value === 'boolean' }
const NUMBER: Kind = { words: 'a whole number from 1', fits: (value) => Number.isInteger(value) && Number(value) > 0 }
const WHERE: Record<string, Kind> = {
  session: { words: 'the id of a session', fits: isText },
  path: { words: 'one or more paths', fits: (value) => [value].flat().length > 0 && [value].flat().every(isText) },
}
const CHOICE = { ...WHERE, step: NUMBER, since: NUMBER, turn: FLAG, lastTurn: FLAG, all: FLAG, git: FLAG }
const REVERSAL = { ...CHOICE, dryRun: FLAG, force: FLAG, between: NUMBER }

function check(options: object, kinds: Record<string, Kind>): void {
  if (!isObject(options)) throw new TypeError('The options are an object, such as { step: 3 }.')
  for (const [name, value] of Object.entries(options)) {
    const kind = kinds[name]
    if (!kind) throw new TypeError(`"${name}" is not an option. ${suggest(name, Object.keys(kinds))}`)
    if (value !== undefined && !kind.fits(value)) throw new TypeError(`"${name}" must be ${kind.words}.`)
  }
}

export function stepMethods(ctx: Context, assertLive: () => void): StepMethods {
  const { store } = ctx.session

  /** A misspelt option would otherwise widen an undo. */
  function read<Options extends StepOptions>(
    given: Options,
    kinds: Record<string, Kind>,
  ): Omit<Options, 'path'> & { paths: string[] } {
    check(given, kinds)
    const { path = [], ...rest } = given
    const paths = [path].flat().map((one) => {
      const real = realEntry(resolve(store.workspace, one))
      return (isWithin(store.workspace, real) ? relative(store.workspace, real) : real).replaceAll(sep, '/')
    })
    return { ...rest, paths, session: given.session && findSession(store, given.session) }
  }

  async function load(): Promise<{ snapshots: Snapshots } & typeof import('@belay/snapshots')> {
    assertLive()
    const snapshots = ctx.get('snapshots')
    if (!snapshots) throw new SetupError('Undo is off. Turn the plugin guard-undo on.')
    return { ...(await import('@belay/snapshots')), snapshots }
  }

  async function revert(kind: 'undo' | 'redo', options: UndoOptions = {}): Promise<ReversalReport> {
    const { snapshots, reportReversal } = await load()
    return reportReversal(await snapshots[kind](read(options, REVERSAL)))
  }

  async function diff(options: StepOptions = {}): Promise<(FileDiff | GitDiff)[]> {
    const { snapshots, reportDiff } = await load()
    return reportDiff(snapshots, read(options, { ...CHOICE, stat: FLAG }))
  }

  return {
    async steps(options = {}) {
      const { snapshots, reportSteps } = await load()
      return reportSteps(snapshots, read(options, { ...WHERE, limit: NUMBER }))
    },
    diff: diff as StepMethods['diff'],
    undo: (options) => revert('undo', options),
    redo: (options) => revert('redo', options),
  }
}

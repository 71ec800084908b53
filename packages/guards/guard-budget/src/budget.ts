import { join } from 'node:path'
import type { WorkspaceStore } from '@belay/session'
import type { Snapshots } from '@belay/snapshots'
import { StateFile, shape } from '@belay/state'
import type { Workspace } from '@belay/workspace'
import { BASELINE_FILE, formatBaseline, readBaseline } from './baseline.ts'
import type { Source } from './code-findings.ts'
import { allFiles, filesMentioning, readSource } from './corpus.ts'
import { isExempt } from './counted.ts'
import { type Finding, ignoreReason, type When } from './finding.ts'
import { type Amounts, type Config, limitsOf, type Mode } from './limits.ts'
import { linesOf } from './lines.ts'
import { ecosystemOf } from './manifests.ts'
import { Meter } from './meter.ts'
import { languageOf } from './outline.ts'
import { moves, type Tally, usage } from './tally.ts'

export interface Report {
  session: string
  mode: Mode
  used: Amounts
  limits: Amounts
  findings: Finding[]
}

export interface Ledger {
  sessions: { session: string; used: Amounts }[]
  ignores: { path: string; line: number; reason: string }[]
}

interface JudgeOptions {
  /** Stands in for the files that are about to be written. */
  texts?: Map<string, string | undefined>
  when?: When
}

const analysis = (): Promise<typeof import('./findings.ts')> => import('./findings.ts')

const isAnalysed = (path: string): boolean => languageOf(path) !== undefined || ecosystemOf(path) !== undefined

/** The change of each session, against its budget. */
export class Budget {
  readonly mode: Mode
  /** As configured. A session may have its own, which `report` gives. */
  readonly limits: Amounts

  constructor(
    private readonly snapshots: Snapshots,
    private readonly store: WorkspaceStore,
    private readonly workspace: Workspace,
    config: Config,
  ) {
    this.mode = config.mode
    this.limits = limitsOf(config)
  }

  meter(session: string): Meter {
    return new Meter(this.snapshots, this.store, session)
  }

  /** The limits that hold in a session. @internal */
  limitsIn(session: string): Amounts {
    return { ...this.limits, ...this.ownLimits(session).get() }
  }

  /** Gives a session limits of its own. Those that are left out stay as they are. @internal */
  setLimits(session: string, limits: Partial<Amounts>): void {
    this.ownLimits(session).update((earlier) => ({ ...earlier, ...limits }))
  }

  /** The findings of a change in `paths`. `texts` stands in for the files that are about to be written. */
  findings(
    meter: Meter,
    tally: Tally,
    paths: Iterable<string>,
    texts?: Map<string, string | undefined>,
  ): Promise<Finding[]> {
    return this.judge(meter, tally, paths, { texts })
  }

  /** As `findings`, or only those that are made after a call or at the end of a turn. @internal */
  async judge(meter: Meter, tally: Tally, paths: Iterable<string>, { texts, when }: JudgeOptions): Promise<Finding[]> {
    const moved = moves(tally)
    const sources = [...paths].filter(isAnalysed).flatMap((path): Source[] => {
      const file = tally.get(path)
      if (!file) return []
      const text = texts?.has(path) ? texts.get(path) : readSource(this.workspace.root, path)
      if (text === undefined) return []
      const origin = moved.get(path) ?? path
      const { first, made } = tally.get(origin) ?? file
      // A file that the session is about to change for the first time is still as it was found.
      const base = first ? meter.side(first)?.text : made > 0 ? undefined : readSource(this.workspace.root, origin)
      return [{ path, text, base }]
    })
    if (when === 'turn' && sources.length === 0) return []
    return (await analysis()).changeFindings(this.workspace.root, sources, tally, this.limitsIn(meter.session), when)
  }

  async report(session: string): Promise<Report> {
    const meter = this.meter(session)
    const { tally } = await meter.read()
    const [mode, limits] = [this.mode, this.limitsIn(session)]
    return { session, mode, used: usage(tally), limits, findings: await this.findings(meter, tally, tally.keys()) }
  }

  /** Starts counting afresh. */
  mark(session: string): Promise<void> {
    return this.meter(session).update((state) => {
      Object.assign(state, { mark: state.cursor, tally: new Map(), pending: [], untold: [] })
    })
  }

  /** The findings of the whole tree. */
  async audit(): Promise<Finding[]> {
    const { root } = this.workspace
    const paths = (await allFiles(root)).filter((path) => isAnalysed(path) && !isExempt(path))
    const sources = paths.flatMap((path) => {
      const text = readSource(root, path)
      return text === undefined ? [] : [{ path, text }]
    })
    return (await analysis()).auditFindings(root, sources)
  }

  /** Adds the findings of the tree and of a session to the baseline. An overrun is not one that can be accepted. */
  async accept(session: string): Promise<{ file: string; added: number }> {
    const all = [...(await this.audit()), ...(await this.report(session)).findings]
    const found = all.filter(({ tag }) => tag !== 'budget')
    const file = join(this.workspace.root, BASELINE_FILE)
    this.workspace.write(file, Buffer.from(formatBaseline([...readBaseline(this.workspace.root), ...found])))
    return { file, added: new Set(found.map(({ fingerprint }) => fingerprint)).size }
  }

  async ledger(): Promise<Ledger> {
    const { root } = this.workspace
    const withSteps = new Set(this.snapshots.stepsSince(0).map(({ session }) => session))
    const sessions: Ledger['sessions'] = []
    for (const session of this.store.sessions().filter((id) => withSteps.has(id))) {
      sessions.push({ session, used: usage(await this.meter(session).total()) })
    }
    const ignores = (await filesMentioning(root, ['belay-ignore', 'ratchet-ignore'])).flatMap((path) =>
      linesOf(readSource(root, path) ?? '').flatMap((text, index) => {
        const reason = /\.(md|mdx|rst)$/.test(path) ? undefined : ignoreReason(text)
        return reason ? [{ path, line: index + 1, reason }] : []
      }),
    )
    return { sessions, ignores }
  }

  private ownLimits(session: string): StateFile<Partial<Amounts>> {
    return new StateFile(
      join(this.store.sessionFolder(session), 'state', 'budget-limits.json'),
      1,
      () => ({}),
      shape.fields({}),
    )
  }
}

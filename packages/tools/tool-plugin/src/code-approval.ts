import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import type { Program } from '@belay/mcp-client'
import { isWithin, realPath } from '@belay/paths'
import type { WorkspaceStore } from '@belay/session'
import type { Snapshots } from '@belay/snapshots'
import type { StateFile } from '@belay/state'

/** There is no way to know which files a program loads, so any likely source file counts. */
const SOURCE = /\.([cm]?[jt]sx?|py|rb|sh|go|rs|php|lua|pl|java|toml)$|^(package\.json|\.npmrc|Makefile)$/

/** Tells whether starting a provider would run what an agent wrote, which takes the user's approval. */
export class CodeApproval {
  /** For each command line, the last step before its latest approved start. */
  private readonly approvals: StateFile<Record<string, number>>
  private readonly key: string

  constructor(
    private readonly program: Program,
    private readonly store: WorkspaceStore,
    private readonly snapshots: () => Snapshots | undefined,
  ) {
    this.approvals = store.state('providers', 1, () => ({}))
    this.key = JSON.stringify([program.cwd, program.command, ...program.args])
  }

  /** Why starting needs approval, as a clause. Undefined if the code is the user's own or already approved. */
  approvalReason(): string | undefined {
    const steps = this.snapshots()?.stepsSince(this.approvals.get()[this.key] ?? 0)
    if (!steps) return 'undo is off, so nothing shows who last changed its code'
    const isCode = this.matcher()
    const changed = steps
      .flatMap(({ changes, uncovered }) => [...changes, ...uncovered])
      .find(({ path }) => isCode(join(this.store.workspace, path)))
    return changed && `an agent has changed ${changed.path}, which may be part of its code`
  }

  /** Runs an approved `start`. If it succeeds, the changes made before it need no further approval. */
  async approve<T>(start: () => Promise<T>): Promise<T> {
    const step = this.snapshots()?.lastStep()
    const started = await start()
    if (step) this.approvals.update((steps) => ({ ...steps, [this.key]: step }))
    return started
  }

  /** The files that the command line names, and the source in their folders. If it names none, the source in `cwd`. */
  private matcher(): (path: string) => boolean {
    const { command, args, cwd } = this.program
    const words = [command, ...args].map((word) => resolve(cwd, word.replace(/^-[\w-]+=/, '')))
    const scripts = words.filter((path) => SOURCE.test(basename(path)) && isFile(path)).map((path) => realPath(path))
    const named = new Set([...words, ...words.filter(isFile).map((path) => realPath(path))])
    const folders = scripts.length > 0 ? scripts.map(dirname) : [cwd]
    return (path) => named.has(path) || (SOURCE.test(basename(path)) && folders.some((top) => isWithin(top, path)))
  }
}

/** An argument need not be a valid path. `statSync` would throw on one, and `existsSync` does not. */
const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile()

import { relative } from 'node:path'
import type { Diagnosis } from '@belay/session'
import { quote } from '@belay/shell-syntax'
import type { Left, Part, Snapshots, Step } from '@belay/snapshots'
import { describeGaps, describeRepository, differs, isLosable, listSome, netChanges } from '@belay/snapshots'

const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`
const megabytes = (bytes: number): string => `${(bytes / 1024 / 1024).toFixed(1)} MB`

/** Tells the model that files are no longer as it left them. */
export function reversalNotice({ kind, changes, repository }: Step): string {
  const files = changes.filter(differs).map(({ path, after }) => (after ? path : `${path} (now gone)`))
  const what = kind === 'undo' ? 'undone your changes to' : 'brought back your undone changes to'
  const inGit = listSome(describeRepository(repository?.changes ?? []))
  const said = `The user has ${what}: ${listSome(files, 20)}. Read a file again before you rely on it.`
  const git = `The user has ${kind === 'undo' ? 'taken back' : 'brought back'} what you did to git, with this effect: ${inGit}.`
  if (files.length === 0 && !inGit) return `The user has run ${kind}, which changed no file.`
  return [files.length > 0 ? said : [], inGit ? git : []].flat().join(' ')
}

/** Tells the user what a turn changed, and how to take it back. `elsewhere` is the path of another workspace. */
export function turnSummary(parts: Part[], left: Left[], session: string, elsewhere?: string): string | undefined {
  const changed = netChanges(parts).filter(({ before, after }) => (after ?? before)?.type !== 'folder')
  const files = [...new Set(changed.map(({ path }) => path))]
  const gaps = [...new Map(parts.flatMap(({ step }) => step.uncovered.map((gap) => [gap.path, gap]))).values()]
  const doubtful = new Set(
    left.filter(({ owner, path }) => owner === 'perhaps' && !files.includes(path)).map(({ path }) => path),
  )
  const inGit = parts.toReversed().flatMap(({ git }) => describeRepository(git))
  const [where, flag] = elsewhere ? [` in ${elsewhere}`, ` --workspace ${quote(elsewhere)}`] : ['', '']
  const lines = [
    files.length > 0 ? `Changed ${count(files.length, 'file')}${where}: ${listSome(files)}` : [],
    inGit.length > 0 ? `Changed in git: ${listSome(inGit, 4)}` : [],
    gaps.length > 0 ? `Changed, and not covered by undo: ${describeGaps(gaps)}` : [],
    files.length + inGit.length > 0
      ? `To take it back: belay undo${flag} --turn --session ${quote(session)}${inGit.length > 0 ? ' --git' : ''}`
      : [],
    doubtful.size > 0 ? `Changed, perhaps not by the agent, so undo needs --all: ${listSome([...doubtful])}` : [],
  ]
  return lines.flat().join('\n') || undefined
}

export async function coverageReport(snapshots: Snapshots, workspace: string): Promise<Diagnosis> {
  const { files, size, steps, storeSize, gaps } = await snapshots.summary()
  const losable = gaps.some(isLosable)
  const listed = describeGaps(gaps.map(({ path, why }) => ({ path: relative(workspace, path), why })))
  const lines = [
    `covers ${count(files, 'file')}, ${megabytes(size)}; the store holds ${count(steps, 'step')} in ${megabytes(storeSize)}`,
    listed ? `not covered: ${listed}` : [],
    losable ? '`snapshots.include` in belay.yml covers a path whatever its size' : [],
  ]
  return { name: 'undo', status: losable ? 'warning' : 'ok', text: lines.flat().join('\n') }
}

// What the user must hear about an undo, beside what it changes.
import { differs, isOwn } from './entry.ts'
import { type Part, standing } from './history.ts'
import { openFiles } from './open-files.ts'
import type { Action } from './plan.ts'
import { isLosable } from './rules.ts'
import { byAge, isChosen, isIn, isMany, type Scope, type Selection } from './selection.ts'
import { filesOf } from './sqlite.ts'
import { isAgents, type Step } from './steps.ts'
import type { Store } from './store.ts'
import { describeGaps, describeSteps, listSome } from './words.ts'

const MAX_OF_A_KIND = 3

/** The versions that files had while a step was open. `belay undo STEP --between AGE` returns them. */
export interface Between {
  step: number
  age: number
  paths: string[]
}

/** What a step did to git that an undo leaves. */
export interface GitLeft {
  step: number
  changes: string[]
  /** They are only perhaps the agent's, so they need `all` too. */
  perhaps?: true
}

/** The chosen steps, or without a choice the latest ones down to that which is undone. Oldest first. */
function stepsInView({ steps }: Store, parts: Part[], selection: Selection, scope: Scope): Step[] {
  if (!isChosen(selection)) return steps.since(Math.max(parts.at(-1)?.step.number ?? 0, steps.numbers()[0] ?? 1) - 1)
  const found: Step[] = []
  for (const step of steps.newestFirst()) {
    if (step.ended < scope.since || step.number < Math.max(scope.first, selection.step ?? 0)) break
    if (isIn(scope, step)) found.unshift(step)
  }
  return found
}

export function cautionsOfUndo(
  store: Store,
  parts: Part[],
  selection: Selection,
  scope: Scope,
): { warnings: string[]; between: Between[]; gitLeft: GitLeft[] } {
  const inView = stepsInView(store, parts, selection, scope)
  const between = inView.flatMap((step) =>
    byAge(step).map((versions, index) => ({
      step: step.number,
      age: index + 1,
      paths: versions.map(({ path }) => path),
    })),
  )
  return {
    warnings: [...passedOver(inView, selection), ...overlapping(store, parts, selection, scope)],
    between,
    gitLeft: leftInGit(store, inView, parts),
  }
}

function leftInGit(store: Store, inView: Step[], parts: Part[]): GitLeft[] {
  const numbers = new Set(inView.flatMap((step) => (step.repository && isAgents(step) ? step.number : [])))
  const taken = new Set(parts.flatMap(({ step, git }) => git.map(({ key }) => `${step.number} ${key}`)))
  const left: GitLeft[] = []
  for (const { step, git } of standing(store)) {
    if (numbers.size === 0) break
    for (const owner of numbers.delete(step.number) ? [undefined, 'perhaps'] : []) {
      const changes = git.flatMap(
        (change) => (change.owner === owner && !taken.has(`${step.number} ${change.key}`) && change.text) || [],
      )
      if (changes.length > 0) left.push({ step: step.number, changes, ...(owner && { perhaps: true }) })
    }
  }
  return left
}

/** The latest step may be one that undo can do nothing about. Whoever meant that one must hear so. */
function passedOver(inView: Step[], selection: Selection): string[] {
  if (isChosen(selection) || selection.paths?.length) return []
  return inView
    .filter(({ changes, uncovered }) => !changes.some(differs) && uncovered.some(isLosable))
    .slice(-MAX_OF_A_KIND)
    .map(({ number, uncovered }) => `Step ${number} changed only what undo does not cover: ${describeGaps(uncovered)}.`)
}

/** Where two calls with unknown effects ran at once, the first to end has got what either did until then. */
function overlapping(store: Store, parts: Part[], selection: Selection, scope: Scope): string[] {
  const taken = new Set(parts.map(({ step }) => step.number))
  const isMeant = ({ session, call, began }: NonNullable<Step['overlaps']>[number]): boolean =>
    parts.some(({ step }) => step.session === session && step.call === call) ||
    (isMany(selection) && session === scope.session && began >= scope.since)
  const since = isMany(selection) ? scope.since : Math.min(...parts.map(({ step }) => step.began))
  const warnings: string[] = []
  for (const { step, changes } of standing(store)) {
    if (step.ended < since || warnings.length >= MAX_OF_A_KIND) break
    const other = step.overlaps?.find((call) => isMeant(call) !== taken.has(step.number))
    const paths = listSome(changes.filter((change) => change.unpredicted && isOwn(change)).map(({ path }) => path))
    if (!other || !paths || !isAgents(step)) continue
    const own = store.steps
      .since(step.number)
      .find(({ session, call }) => session === other.session && call === other.call)
    const name = `${own ? `step ${own.number}, ` : ''}"${other.title}" of session ${other.session}`
    const advice = taken.has(step.number) ? '' : ` \`belay undo ${step.number}\` takes that back.`
    warnings.push(`Step ${step.number} ran at the same time as ${name}, so either may have changed ${paths}.${advice}`)
  }
  return warnings
}

/** What the steps of a chosen session or turn had changed that have been pruned. The session's log still tells. */
export function prunedSteps({ steps, workspace }: Store, selection: Selection, scope: Scope): string[] {
  const first = steps.numbers()[0] ?? steps.last() + 1
  if (!isMany(selection) || scope.session === undefined || first <= Math.max(1, scope.first)) return []
  const reverted = new Set<number>()
  const pruned: { number: number; paths: string[] }[] = []
  for (const record of workspace.log(scope.session).reversed()) {
    if (record.time < scope.since) break
    if (record.type !== 'step' || reverted.has(record.number)) continue
    for (const number of record.reverts ?? []) reverted.add(number)
    if (!record.reverts && record.number < first && record.changed > 0) pruned.push(record)
  }
  const paths = listSome([...new Set(pruned.flatMap((step) => step.paths))])
  return pruned.length > 0 ? [`${describeSteps(pruned)}, pruned for age, which changed ${paths}`] : []
}

export async function cautionsOfActions(store: Store, actions: Action[]): Promise<string[]> {
  const rules = await store.rules()
  const databases = new Set(actions.filter(differs).flatMap(({ database }) => database ?? []))
  const open = [...databases].flatMap((database) => {
    const holders = [...new Set(openFiles(filesOf(rules.absolute(database))).map(({ pid }) => pid))]
    const advice = 'It goes on with the replaced file, and what it writes there is lost: stop it, and start it again.'
    return holders.length > 0 ? [`The database ${database} is open in process ${holders.join(', ')}. ${advice}`] : []
  })
  const unmoved = listSome(actions.filter((action) => action.unmoved).map(({ path }) => path))
  return [
    ...open,
    ...(unmoved ? [`An uncovered folder was not moved back, since it is gone or its place is taken: ${unmoved}.`] : []),
  ]
}

// What a step, a turn, a session or a range has changed, and the history of one file. Contents are fetched apart.
import { posix } from 'node:path'
import { SetupError } from '@belay/errors'
import type { WorkspaceStore } from '@belay/session'
import { describeGaps, isAgents, isLosable, isOwn, netChanges, type Part, type Step, touches } from '@belay/snapshots'
import type { Changes, Requests } from './api.ts'
import { clip, Entries } from './entries.ts'
import { fileChanges } from './files.ts'
import { type History, isFile } from './history.ts'
import { promptsOf } from './timeline.ts'

type Scope = Requests['changes']

const MAX_VERSIONS = 500
const OUTPUT_CHARACTERS = 4000

export function changes(store: WorkspaceStore, history: History, scope: Scope, lastStep: number): Changes {
  const pinned = scope.step ?? scope.pinned ?? lastStep
  const turn = turnOf(store, scope)
  const all = partsIn(history, scope, turn)
  const parts = all.filter(({ step }) => step.number <= pinned)
  const steps = parts.map(({ step }) => step)
  const [newest, oldest] = [steps[0], steps.at(-1)]
  const isHistory = scope.history !== undefined
  const files = isHistory
    ? steps.flatMap((step) =>
        fileChanges(history, [step], scope)
          .filter(({ path, oldPath }) => path === scope.history || oldPath === scope.history)
          .map((file) => ({ ...file, title: clip(step.title) })),
      )
    : fileChanges(history, steps, scope)
  const git = (isHistory ? [] : steps.toReversed()).flatMap(({ number, repository }) =>
    (repository?.changes ?? []).flatMap(({ key, text, owner }) =>
      text ? { step: number, text: owner ? `perhaps ${text}` : text, by: history.undoOf(number, `\0${key}`)?.by } : [],
    ),
  )
  const stands = parts.some((part) => isAgents(part.step) && (part.changes.some(isOwn) || part.git.length > 0))
  const numbers = steps.map(({ number }) => number).sort((a, b) => a - b)
  const range = scope.step
    ? { step: scope.step }
    : { session: scope.session, since: numbers[0], through: numbers.at(-1) }
  const isStandingUndo = newest?.kind === 'undo' && parts.some((part) => part.changes.length + part.git.length > 0)
  const isUndone = files.some(({ undoneBy, undoneHunks }) => undoneBy ?? undoneHunks) || git.some(({ by }) => by)
  const gaps = steps.flatMap(({ uncovered }) => uncovered.filter(isLosable))
  return {
    pinned,
    newer: all.length - parts.length,
    steps: steps.length,
    undo: stands && !isHistory ? range : undefined,
    redo: isHistory ? undefined : isStandingUndo ? { step: newest.number } : isUndone ? range : undefined,
    prompt: turn?.text && clip(turn.text),
    entry: scope.step && oldest ? entryOf(store, history, oldest) : undefined,
    git: git.map(({ by, ...rest }) => ({ ...rest, isUndone: by !== undefined })),
    uncovered: isHistory ? [] : [...new Set(gaps.map((gap) => describeGaps([gap])))].slice(0, 20),
    files,
    folders: isHistory ? [] : emptyFolders(steps),
  }
}

function emptyFolders(steps: Step[]): Changes['folders'] {
  const net = netChanges(steps.map((step) => ({ step, changes: step.changes.filter(isOwn), git: [] })))
  const parents = new Set(net.map(({ path }) => posix.dirname(path)))
  return net
    .filter((change) => !isFile(change) && !(change.before && change.after) && !parents.has(change.path))
    .map(({ path, after }) => ({ path, isNew: after !== undefined }))
}

interface TurnSpan {
  from: number
  to: number
  text?: string
}

function turnOf(store: WorkspaceStore, { session, turn }: Scope): TurnSpan | undefined {
  if (session === undefined || turn === undefined) return undefined
  let to = Infinity
  for (const { time, text } of promptsOf(store, session)) {
    if (time <= turn) return { from: time, to, text }
    to = time
  }
  return { from: 0, to }
}

/** Newest first. */
function partsIn(history: History, scope: Scope, turn: TurnSpan | undefined): Part[] {
  const { step: only, since = 0, through = Infinity, session, history: path } = scope
  if (only !== undefined) {
    const part = history.get(only)
    if (!part) throw new SetupError(`There is no step ${only}, or it has been pruned.`)
    return [part]
  }
  const { from = 0, to = Infinity } = turn ?? {}
  const parts: Part[] = []
  for (const part of history) {
    const { step } = part
    if (step.number < since || step.ended < from || (path !== undefined && parts.length >= MAX_VERSIONS)) break
    const isIn =
      step.number <= through && step.began >= from && step.began < to && step.session === (session ?? step.session)
    if (path === undefined ? isIn && isAgents(step) : touches(step, path)) parts.push(part)
  }
  return parts
}

function entryOf(store: WorkspaceStore, history: History, step: Step): Changes['entry'] {
  const { number, session, call, kind, title, ended: time } = step
  const own = { session, step: history.summarize(number) }
  const entries = new Entries(session, history)
  let output: string | undefined
  for (const record of kind === 'call' ? store.log(session).reversed(JSON.stringify(call)) : []) {
    if (record.type === 'result') output = record.text.slice(-OUTPUT_CHARACTERS).toWellFormed()
    const entry = entries.take(record)
    if (entry?.step?.number === number) return { ...entry, ...own, output }
  }
  return {
    key: String(number),
    time,
    tool: isAgents(step) ? kind : '',
    summary: clip(title),
    hosts: [],
    notes: [],
    ...own,
  }
}

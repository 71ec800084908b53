// All that the page knows of the server. This file has only types, and imports none of Belay's.
import type { Requests } from './requests.ts'

export type { Requests }
export type Method = keyof Requests
export type Api = { [Name in Method]: (request: Requests[Name]) => Replies[Name] | Promise<Replies[Name]> }

export interface Replies {
  pulse: Pulse
  timeline: Timeline
  counts: Counts
  changes: Changes
  patches: Patch[]
  contents: { old: string; now: string }
  /** Data URLs. */
  images: { before?: string; after?: string }
  preview: Plan
  /** If the plan is no longer the one that was sealed, nothing changes, and this is the new one. */
  revert: Plan
  questions: Questions
  answer: Questions
  grant: Questions
  status: Status
  budget: Budget | null
}

/** What a code buys at `/token`. The new code is for the next time that the tab loads. */
export interface Admission {
  token: string
  code: string
}

/** The page asks for this all the time, and fetches the rest again when a stamp has changed. */
export interface Pulse {
  workspace: string
  lastStep: number
  logStamp: string
  /** How many questions are open. */
  questions: number
  /** Set while the page may not approve: why not, and the command that confirms it. */
  locked?: { reason: string; command: string }
}

export interface Timeline {
  /** Newest first, as are their entries. */
  turns: Turn[]
  /** The latest sessions. */
  sessions: string[]
  hasMore: boolean
}

export interface Turn {
  session: string
  time: number
  /** Absent before the first prompt, and in a session that has none. */
  prompt?: string
  entries: Entry[]
}

/** A call, a step, or a call with its step. */
export interface Entry {
  key: string
  time: number
  tool: string
  summary: string
  agent?: string
  outcome?: 'ok' | 'error' | 'denied' | 'unknown' | 'running'
  exitCode?: number
  /** It did something that undo does not reach, such as a push. */
  isLasting?: boolean
  hosts: { name: string; allowed: boolean }[]
  notes: { guard: string; text: string }[]
  step?: StepSummary
}

export interface StepSummary {
  number: number
  kind: 'call' | 'cut-short' | 'background' | 'undo' | 'redo'
  files: number
  /** The first few of them. */
  paths: string[]
  /** How many more files changed that may not be the agent's. */
  others: number
  git: string[]
  state: 'standing' | 'partly undone' | 'undone' | 'pruned'
}

export interface Counts {
  added: number
  removed: number
}

export type Selection = Requests['preview']['selection']
export type Pair = Requests['contents']
export type Lines = NonNullable<Selection['hunk']>

export interface Changes {
  /** The newest step of the workspace that was looked at. Sent back as `pinned`, it keeps later ones out. */
  pinned: number
  /** How many steps of this scope have come since. */
  newer: number
  steps: number
  /** What takes all of it back. Absent if nothing of it stands. */
  undo?: Selection
  /** What a redo is given to bring it back. */
  redo?: Selection
  prompt?: string
  /** For one step: its call, with the end of its output. */
  entry?: Entry & { session: string; output?: string }
  git: { step: number; text: string; isUndone: boolean }[]
  /** The empty folders that were made or removed. */
  folders: { path: string; isNew: boolean }[]
  /** What changed that undo does not cover. */
  uncovered: string[]
  files: FileChange[]
}

export interface FileChange extends Pair {
  id: string
  /** Absent if the change is the agent's. */
  owner?: 'perhaps' | 'nobody'
  /** The first and the last step that made it. */
  steps: [number, number]
  /** In the history of a file: the step's title. */
  title?: string
  undo?: Selection
  undoneBy?: number
  /** The undo has left this file as it was. */
  isKept?: boolean
  undoneHunks?: { lines: Lines; by: number }[]
}

export type Patch =
  | (Counts & { kind: 'text'; patch: string; hunks: Omit<Lines, 'of'>[]; canUndoHunks: boolean })
  | { kind: 'same' | 'link' | 'image' | 'binary' | 'large' | 'lost' }

export interface Plan {
  status: 'done' | 'planned' | 'nothing' | 'conflict' | 'stopped'
  /** Stands for what the plan would do. */
  seal: string
  /** `before` is what is there now. */
  actions: (Pair & {
    isFolder: boolean
    removes: boolean
    merged?: boolean
    mayBeUsers: boolean
    conflict?: string
    impossible?: boolean
  })[]
  git: string[]
  /** What only force gets past, besides the conflicts of files. */
  obstacles: string[]
  isImpossible: boolean
  /** What `git` and `all` would add. */
  gitLeft: string[]
  left: string[]
  warnings: string[]
  reinstall: string[]
  /** Once it is done: the number of its own step. */
  step?: number
}

export interface Questions {
  /** A process of Belay's waits for each of these. */
  waiting: {
    id: string
    session: string
    time: number
    tool: string
    detail: string
    reasons: string[]
    answers: readonly Requests['answer']['answer'][]
  }[]
  /** Another program has asked its user, and the call has not ended. */
  elsewhere: { id: string; session: string; summary: string; reason: string }[]
  grants: Grant[]
}

export interface Grant {
  id: string
  status: 'request' | 'once' | 'task' | 'always' | 'refused'
  session: string
  time: number
  summary: string
  reason: string
  /** What a lasting answer covers. Absent if it can only be allowed once. */
  reach?: string
}

interface Assurance {
  given: boolean
  text: string
}

/** A part of what `belay status --json` prints. */
export interface Status {
  details: ({ name: string; title: string; network?: Assurance } & Record<'undo' | 'sandbox' | 'approval', Assurance>)[]
  gaps: { path: string; why: string }[]
}

type Amounts = Record<'files' | 'dependencies' | 'lines', number>

/** What `belay budget --json` prints. */
export interface Budget {
  session: string
  mode: string
  used: Amounts
  limits: Amounts
  findings: { tag: string; grade: string; path: string; line: number; message: string }[]
}

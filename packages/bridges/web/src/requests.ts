// What each method of the API accepts.
import type { Static } from 'typebox'

const text = { type: 'string', maxLength: 8192 } as const
const count = { type: 'integer', minimum: 0, maximum: Number.MAX_SAFE_INTEGER } as const
const flag = { type: 'boolean' } as const
const id = { type: 'string', pattern: '^[0-9a-f]{40}$' } as const

const object = <const Properties extends object, const Required extends readonly string[] = []>(
  properties: Properties,
  required: Required = [] as unknown as Required,
) => ({ type: 'object', properties, required }) as const

const list = <const Items>(items: Items, maxItems: number) => ({ type: 'array', items, maxItems }) as const

const side = object({ type: { enum: ['file', 'link'] }, mode: count, size: count, object: id, target: text }, [
  'type',
  'mode',
  'size',
])
const pair = object({ path: text, oldPath: text, before: side, after: side }, ['path'])
const lines = object({ of: id, oldStart: count, oldLines: count, newStart: count, newLines: count }, [
  'of',
  'oldStart',
  'oldLines',
  'newStart',
  'newLines',
])
const steps = { step: count, since: count, through: count, session: text } as const
const selection = object({ ...steps, paths: list(text, 10), hunk: lines, git: flag, all: flag })

export const REQUESTS = {
  pulse: object({}),
  timeline: object({ session: text, path: text, text, limit: count, until: count }, ['limit']),
  counts: object({ step: count }, ['step']),
  changes: object({ ...steps, turn: count, history: text, pinned: count }),
  patches: object({ files: list(pair, 500) }, ['files']),
  contents: pair,
  images: pair,
  preview: object({ kind: { enum: ['undo', 'redo'] }, selection }, ['kind', 'selection']),
  revert: object({ kind: { enum: ['undo', 'redo'] }, selection, seal: text, keep: list(text, 100_000), force: flag }, [
    'kind',
    'selection',
    'seal',
  ]),
  questions: object({}),
  answer: object({ id: text, answer: { enum: ['once', 'task', 'always', 'reject'] } }, ['id', 'answer']),
  grant: object({ id: text, action: { enum: ['once', 'always', 'revoke'] } }, ['id', 'action']),
  status: object({}),
  budget: object({ session: text }),
} as const

export type Requests = { [Method in keyof typeof REQUESTS]: Static<(typeof REQUESTS)[Method]> }

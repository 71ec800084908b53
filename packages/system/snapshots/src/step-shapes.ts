// What a stored step must have, or else it counts as damaged.
import { type Shape, shape } from '@belay/state'

const { fields, list, number, oneOf, optional, text } = shape

const entry = oneOf('type', {
  file: { mode: number, size: number, object: optional(text) },
  link: { target: text },
  folder: { mode: number },
})
const reverts = optional(list(number))
const head = optional(fields({ branch: optional(text), commit: optional(text) }))
const origin = { session: text, call: text, title: text, began: number }
const sides = (side: Shape): Record<string, Shape> => ({ before: optional(side), after: optional(side) })
const uncovered = list(fields({ path: text, why: text }))
const known = list(fields({ path: text, entry: optional(entry) }))

export const isStep = fields({
  ...origin,
  number,
  kind: text,
  ended: number,
  changes: list(fields({ path: text, ...sides(entry), reverts })),
  uncovered,
  between: optional(list(fields({ path: text, entry }))),
  overlaps: optional(list(fields(origin))),
  git: optional(fields({ ...sides(head), moves: list(fields({ how: text, from: text, to: text })) })),
  repository: optional(
    fields({
      changes: list(fields({ key: text, ...sides(text), text: optional(text), reverts })),
      commits: fields(sides(text)),
      pack: optional(entry),
    }),
  ),
})

export const isOpenStep = fields({
  ...origin,
  after: number,
  owner: optional(text),
  head,
  predicted: list(text),
  held: optional(list(text)),
  known: optional(known),
  uncovered,
  outside: optional(fields({ roots: list(text), known, uncovered })),
  repository: optional(fields({ stamps: fields({}) })),
})

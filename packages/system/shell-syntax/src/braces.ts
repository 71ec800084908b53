import { type Budget, LIMITS } from './limits.ts'

const RANGE = /^(?:(-?\d+)\.\.(-?\d+)|([a-zA-Z])\.\.([a-zA-Z]))(?:\.\.(-?\d+))?$/

/** Expands `a{b,c}` and `{1..3}` in the text of a pattern. Undefined when that makes too many words. */
export function expandBraces(text: string, budget: Budget): string[] | undefined {
  const done: string[] = []
  const pending = [text]
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const group = next.includes('{') ? firstGroup(budget.spendOnText(next)) : undefined
    if (!group) done.push(next)
    else if (done.length + pending.length + group.choices.length > LIMITS.words) return undefined
    else for (const choice of group.choices.reverse()) pending.push(group.before + choice + group.after)
  }
  return done
}

interface Group {
  before: string
  choices: string[]
  after: string
}

function firstGroup(text: string): Group | undefined {
  const open: number[][] = []
  let first: Group | undefined
  for (const { 0: mark, index } of text.matchAll(/\\.|[{},]/gs)) {
    if (mark === '{') open.push([index])
    if (mark === ',') open.at(-1)?.push(index)
    const cuts = mark === '}' ? open.pop() : undefined
    const start = cuts?.[0]
    if (!cuts || start === undefined || (first && first.before.length < start)) continue
    const pieces = cuts.map((cut, i) => text.slice(cut + 1, cuts[i + 1] ?? index))
    const choices = pieces.length > 1 ? pieces : range(pieces[0] ?? '')
    if (choices) first = { before: text.slice(0, start), choices, after: text.slice(index + 1) }
  }
  return first
}

function range(text: string): string[] | undefined {
  const match = RANGE.exec(text)
  if (!match) return undefined
  const [, low = '', high = '', first, last = '', by] = match
  const [from, to] = first ? [first.charCodeAt(0), last.charCodeAt(0)] : [Number(low), Number(high)]
  const step = (Math.abs(Number(by)) || 1) * (to < from ? -1 : 1)
  const width = [low, high].some((end) => /^-?0\d/.test(end)) ? Math.max(low.length, high.length) : 0
  const length = Math.min(Math.floor((to - from) / step) + 1, LIMITS.words + 1)
  return Array.from({ length }, (_, index) => {
    const value = from + index * step
    if (first) return String.fromCharCode(value)
    return value < 0 ? `-${String(-value).padStart(width - 1, '0')}` : String(value).padStart(width, '0')
  })
}

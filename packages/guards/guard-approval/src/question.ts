import { type Answer, type Ask, ask, type Call, type FromGuard, type Question } from '@belay/hooks'
import { tryLstat } from '@belay/paths'
import { readText, statedEncoding, unifiedDiff } from '@belay/workspace'
import type { Concern } from './decision/concern.ts'
import { summarize } from './decision/decide.ts'
import { describePermits } from './decision/memory.ts'

export const GUARD = 'approval'

const MAX_DIFFS = 5
const MAX_ARGUMENTS = 2000

export function asAsk(concerns: readonly Concern[], ...remarks: string[]): FromGuard<Ask> {
  const effects = [...new Set(concerns.flatMap(({ effect }) => effect ?? []))]
  const reason = [summarize(concerns), ...remarks].join(' ')
  return { ...ask(concerns[0]?.permit.rule ?? '', reason, effects), guard: concerns[0]?.guard ?? GUARD }
}

/** Builds the question for the user. `consequences` say how allowing the call would widen the sandbox. */
export async function buildQuestion(call: Call, open: readonly Concern[], consequences: string[]): Promise<Question> {
  const lasting = !open.some(({ onceOnly }) => onceOnly)
  const answers: Answer[] = lasting ? ['once', 'task', 'always', 'reject'] : ['once', 'reject']
  const { justification } = call.args
  const remarks = [
    ...consequences,
    ...(lasting ? [`A remembered answer covers ${describePermits(open.map(({ permit }) => permit))}.`] : []),
    ...(typeof justification === 'string' ? [`The agent's reason: ${JSON.stringify(justification)}`] : []),
  ]
  return { call, answers, asks: [asAsk(open, ...remarks)], detail: await detailOf(call, open) }
}

async function detailOf(call: Call, open: readonly Concern[]): Promise<string> {
  const { command, workdir } = call.args
  if (typeof command === 'string') return typeof workdir === 'string' ? `${command}\n(in ${workdir})` : command
  const writes = new Set(open.flatMap(({ effect }) => (effect?.kind === 'write' ? effect : [])))
  const diffs = [...writes].slice(0, MAX_DIFFS).map(async ({ path: name, content }) => {
    const text = await content?.()
    if (text === undefined) return ''
    const before = tryLstat(name) && { name, text: (await readText(name, String, statedEncoding(call.args))).text }
    return (await unifiedDiff(before, { name, text })).diff
  })
  // The question is still asked if a diff cannot be made.
  const shown = (await Promise.all(diffs.map((diff) => diff.catch(() => '')))).filter(Boolean).join('\n')
  return shown || clip(JSON.stringify(call.args), MAX_ARGUMENTS)
}

/** A one-line description of the call, for the list of grants. */
export function summaryOf({ name, args, footprint }: Call): string {
  const paths = footprint.flatMap((effect) => ('path' in effect ? effect.path : []))
  const about = typeof args.command === 'string' ? args.command : paths.join(' ') || JSON.stringify(args)
  return clip(`${name} ${about}`, MAX_ARGUMENTS)
}

function clip(text: string, length: number): string {
  if (text.length <= length) return text
  return `${text.slice(0, length).toWellFormed()}… (${text.length - length} more characters)`
}

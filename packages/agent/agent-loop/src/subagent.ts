import type { Report } from '@belay/subagents'
import { isObject } from '@belay/tools'
import type { AgentEvent } from './events.ts'
import { type LoopOptions, loop } from './loop.ts'

/** A message rather than a part of the system prompt, so that a subagent shares its parent's cache. */
export const SUBAGENT_PREAMBLE =
  'You are now a subagent, and the next message is your whole task. Only your last reply reaches the agent that sent you, so put in it all that it needs.'

const LAST_LINES = 40

/** Runs a subagent's loop. If it ends early, the report lists what the subagent said and did so far. */
export async function runSubagent(options: LoopOptions): Promise<Report> {
  const { agent } = options.conversation.history
  const progress: string[] = []
  const emit = (event: AgentEvent): void => {
    if (event.type === 'reply' && event.text) progress.push(event.text)
    if (event.type === 'result') progress.push(`- ${event.name} ${shortArguments(event.args)}: ${event.status}`)
    options.emit({ ...event, agent })
  }
  const { text, error } = await loop({ ...options, emit })
  if (error === undefined) return { text }
  if (text && !progress.includes(text)) progress.push(text)
  const left = progress.length > LAST_LINES ? [`… ${progress.length - LAST_LINES} earlier lines`] : []
  return { text: [...left, ...progress.slice(-LAST_LINES)].join('\n'), error }
}

function shortArguments(args: unknown): string {
  const short = (value: unknown): boolean => JSON.stringify(value).length <= 200
  const entries = isObject(args) ? Object.entries(args) : []
  return JSON.stringify(Object.fromEntries(entries.filter(([, value]) => short(value))))
}

import type { Report } from '@belay/subagents'
import { isObject } from '@belay/tools'
import type { AgentEvent } from './events.ts'
import { loop, type Work } from './loop.ts'

/** A message rather than a part of the system prompt, so that a subagent shares its parent's cache. */
export const BRIEFING =
  'You are now a subagent, and the next message is your whole task. Only your last reply reaches the agent that sent you, so put in it all that it needs.'

const LAST_LINES = 40

/** Runs a subagent's loop. If that ends early, the report tells what it said and did until then. */
export async function report(work: Work): Promise<Report> {
  const { agent } = work.conversation.history
  const trail: string[] = []
  const emit = (event: AgentEvent): void => {
    if (event.type === 'reply' && event.text) trail.push(event.text)
    if (event.type === 'result') trail.push(`- ${event.name} ${brief(event.args)}: ${event.status}`)
    work.emit({ ...event, agent })
  }
  const { text, error } = await loop({ ...work, emit })
  if (error === undefined) return { text }
  if (text && !trail.includes(text)) trail.push(text)
  const left = trail.length > LAST_LINES ? [`… ${trail.length - LAST_LINES} earlier lines`] : []
  return { text: [...left, ...trail.slice(-LAST_LINES)].join('\n'), error }
}

function brief(args: unknown): string {
  const short = (value: unknown): boolean => JSON.stringify(value).length <= 200
  return JSON.stringify(
    Object.fromEntries(Object.entries(isObject(args) ? args : {}).filter(([, value]) => short(value))),
  )
}

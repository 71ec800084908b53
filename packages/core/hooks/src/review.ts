import { errorMessage } from '@belay/errors'
import { mapStrings } from '@belay/session'
import type { CallResult, CallState, Outcome } from './call.ts'
import type { Chain } from './guard.ts'
import type { SavedImage } from './images.ts'
import { withTimeout } from './timeout.ts'

/** Built-in tools bound their own output. This is the backstop for every other tool. */
const MAX_TEXT = 100_000

/** Runs the review guards on an outcome, and builds the result from their notes and masks. */
export async function review(
  chain: Chain,
  { call, verdict, notes }: CallState,
  outcome: Outcome,
  images: SavedImage[],
): Promise<CallResult> {
  let body = { status: outcome.status, text: outcome.text, data: outcome.data ?? {}, notes: [...notes], verdict }
  let blocking = false
  let withheldBy: string | undefined
  const masks: { guard: string; mask: (text: string) => string }[] = []
  const report = (guard: string, error: unknown): void =>
    void body.notes.push({ guard, text: `The ${guard} guard failed after the call: ${errorMessage(error)}` })

  for (const guard of chain.review) {
    try {
      const response = await withTimeout(guard, () => guard.after(call, outcome))
      if (response?.note) body.notes.push({ guard: guard.name, text: response.note })
      if (response?.mask) masks.push({ guard: guard.name, mask: response.mask })
      blocking ||= response?.blocking ?? false
    } catch (error) {
      report(guard.name, error)
      if (guard.masks) withheldBy = guard.name
    }
  }
  for (const { guard, mask } of masks) {
    try {
      body = { ...mapStrings(body, mask), status: body.status }
    } catch (error) {
      report(guard, error)
      withheldBy = guard
    }
  }
  if (withheldBy) {
    const text = `The result is withheld, because the ${withheldBy} guard could not check it. Tell the user.`
    body = { ...body, text, data: {}, notes: body.notes.filter(({ guard }) => guard === withheldBy) }
  }

  const parts = [truncate(body.text), ...body.notes.map((note) => `[${note.guard}] ${note.text}`)]
  return {
    ...body,
    text: parts.filter(Boolean).join('\n\n').toWellFormed(),
    ...(blocking && { blocking }),
    ...(images.length > 0 && !withheldBy && { images }),
  }
}

function truncate(text: string): string {
  if (text.length <= MAX_TEXT) return text
  const head = text.slice(0, MAX_TEXT / 2).replace(/[\ud800-\udbff]$/, '')
  const tail = text.slice(-MAX_TEXT / 2).replace(/^[\udc00-\udfff]/, '')
  const left = text.length - head.length - tail.length
  return `${head}\n[… ${left} characters left out. Ask for less at a time to see them.]\n${tail}`
}

import type { Effect } from '@belay/hooks'
import type { HereDoc, Redirect, Redirection } from 'unbash'
import { shown } from './holes.ts'
import { touch } from './paths.ts'
import { type Input, type Reading, UNKNOWN_INPUT } from './reading.ts'
import type { Expander } from './words.ts'
import { ZSH } from './zsh.ts'

export interface Redirected {
  effects: Effect[]
  input: Input
  /** The output no longer goes where it would have. */
  stdoutRedirected: boolean
}

export function followRedirections(
  reading: Reading,
  words: Expander,
  redirections: readonly Redirection[],
  input: Input,
): Redirected {
  const result: Redirected = { effects: [], input, stdoutRedirected: false }
  for (const redirection of redirections) {
    const { descriptor } = redirection
    const reads = redirection.operator.startsWith('<')
    const stream = descriptor ? descriptor.type === 'FileDescriptor' && descriptor.value : Number(!reads)
    let given: Input
    if (redirection.type === 'HereDoc') given = hereDocument(words, redirection)
    else if (redirection.type === 'HereString') given = redirection.target && `${words.text(redirection.target)}\n`
    else {
      if (words.state.has(ZSH) && !reads && redirection.target?.text.startsWith('!'))
        reading.unreadable('zsh reads `>!` as an order to overwrite the word after it')
      const targets = redirection.target ? words.fields(redirection.target) : []
      result.effects.push(...targets.flatMap((target) => open(reading, words, redirection, target)))
      if (targets.some((target) => /^(\/dev\/|\d+$)/.test(target) && target !== '/dev/null')) given = UNKNOWN_INPUT
    }
    if (stream === 0) result.input = given
    if (stream === 1) result.stdoutRedirected = true
  }
  return result
}

function hereDocument(words: Expander, { body, delimiter, operator }: HereDoc): string {
  let text = body?.text ?? ''
  if (body?.parts) text = words.quoted(body.parts)
  else if (!delimiter?.quoted) text = text.replace(/\\(?:\n|([$`\\]))/g, '$1')
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text
}

function open(reading: Reading, { state }: Expander, { operator }: Redirect, target: string): Effect[] {
  if (operator.endsWith('&') && /^(\d+-?|-)$/.test(target)) return []
  const socket = /^\/dev\/(?:tcp|udp)\/([^/]*)/.exec(target)
  if (socket) return [{ kind: 'network', host: shown(socket[1] ?? '') }]
  const read = operator.startsWith('<') ? touch(reading, state, 'read', target) : []
  if (operator === '<' || operator === '<&') return read
  return [...read, ...touch(reading, state, operator.endsWith('>>') ? 'add' : 'write', target)]
}

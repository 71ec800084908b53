import { createInterface } from 'node:readline/promises'
import { Writable } from 'node:stream'
import type { Answer, Asker } from '@belay/hooks'
import type { Invocation } from './command.ts'
import { describeArguments } from './describe.ts'
import { type Io, isDumb } from './terminal.ts'

const CHOICES = {
  once: { key: 'y', name: 'yes, once' },
  task: { key: 't', name: 'for this task' },
  always: { key: 'a', name: 'always in this workspace' },
  reject: { key: 'n', name: 'no' },
} as const satisfies Record<Answer, object>

type Choice = (typeof CHOICES)[Answer] & { value: Answer }

export function canAsk({ io }: Invocation): boolean {
  return Boolean(io.stdin.isTTY && io.stderr.isTTY)
}

/** Reads one line from the user. Returns undefined if they cancel. */
export async function readLine({ io }: Invocation, prompt: string, signal = io.signal): Promise<string | undefined> {
  if (io.readLine) return io.readLine(prompt, signal)
  const reader = createInterface({ input: io.stdin, output: io.stderr, terminal: io.stderr.isTTY && !isDumb() })
  try {
    const closed = new Promise<undefined>((resolve) => reader.once('close', () => resolve(undefined)))
    return await Promise.race([reader.question(prompt, { signal }).catch(() => undefined), closed])
  } finally {
    reader.close()
  }
}

/** Asks at the terminal, if there is one. Enter alone refuses. */
export function terminalAsker(cli: Invocation): Asker | undefined {
  if (!canAsk(cli)) return undefined
  return async ({ call, asks, detail, answers }, signal) => {
    const who = call.agent ? `${call.agent}'s ${call.name}` : call.name
    cli.err.line(['yellow', `${who} needs your approval.`], detail ? '' : ` ${describeArguments(call.args)}`)
    if (detail) cli.err.diff(detail, '  ')
    for (const { reason } of asks) cli.err.line(reason)
    const choices = [...new Set([...answers, 'reject' as const])].map((value) => ({ ...CHOICES[value], value }))
    return cli.io.readLine || isDumb() ? chooseByLine(cli, choices, signal) : choose(cli.io, choices, signal)
  }
}

/** Takes one key and Enter, as `choose` does, through the chat's own keyboard or in plain lines. */
async function chooseByLine(cli: Invocation, choices: Choice[], signal: AbortSignal): Promise<Answer | undefined> {
  for (const { key, name } of choices) cli.err.line('  ', ['bold', key], `  ${name}`)
  const keys = choices.map(({ key }) => key)
  for (;;) {
    const typed = await readLine(cli, `Allow it? [${keys.join('/').replace('n', 'N')}] `, signal)
    if (typed === undefined) return undefined
    const chosen = choices.find(({ key }) => key === (typed.trim().toLowerCase() || CHOICES.reject.key))
    if (chosen) return chosen.value
    cli.err.line(`Type one of ${keys.join(', ')}, and press Enter.`)
  }
}

/** Takes one key and Enter. With a searchable list, text that the user was still typing could pick an answer. */
async function choose(
  { stdin: input, stderr: screen }: Io,
  choices: Choice[],
  signal: AbortSignal,
): Promise<Answer | undefined> {
  const { default: expand } = await import('@inquirer/expand')
  // Inquirer ends its output stream and hangs on an ended one, so each prompt gets a new wrapper.
  const output = Object.assign(new Writable({ write: (chunk, _, done) => done(void screen.write(chunk)) }), {
    columns: screen.columns,
  })
  const gone = new AbortController()
  const giveUp = (): void => gone.abort()
  const onKey = (key: string | undefined): void => {
    if (key === '\x04') giveUp()
    // In raw mode Ctrl-C raises no SIGINT, so raise it here to stop the command.
    if (key === '\x03' && input === process.stdin) process.emit('SIGINT', 'SIGINT')
  }
  input.on('end', giveUp).on('keypress', onKey)
  try {
    const context = { input, output, signal: AbortSignal.any([signal, gone.signal]) }
    return await expand({ message: 'Allow it?', choices, default: 'n', expanded: true }, context)
  } catch {
    return undefined
  } finally {
    input.off('end', giveUp).off('keypress', onKey)
  }
}

import { createInterface } from 'node:readline/promises'
import type { Answer, Asker } from '@belay/hooks'
import type { Invocation } from './command.ts'

const CHOICES: Record<Answer, { key: string; label: string }> = {
  once: { key: 'y', label: 'yes, once' },
  task: { key: 't', label: 'for this task' },
  always: { key: 'a', label: 'always in this workspace' },
  reject: { key: 'n', label: 'no' },
}

export function canAsk({ io }: Invocation): boolean {
  return Boolean(io.stdin.isTTY && io.stderr.isTTY)
}

/** One line from the person, or nothing if they break off. */
export async function readLine({ io }: Invocation, prompt: string, signal = io.signal): Promise<string | undefined> {
  const reader = createInterface({ input: io.stdin, output: io.stderr })
  try {
    const closed = new Promise<undefined>((resolve) => reader.once('close', () => resolve(undefined)))
    return await Promise.race([reader.question(prompt, { signal }).catch(() => undefined), closed])
  } finally {
    reader.close()
  }
}

/** Asks at the terminal, if there is one. */
export function terminalAsker(cli: Invocation): Asker | undefined {
  if (!canAsk(cli)) return undefined
  return async ({ call, asks, detail, answers }, signal) => {
    cli.err.line(['yellow', `${call.name} needs your approval.`])
    if (detail) cli.err.diff(detail, '  ')
    for (const { reason } of asks) cli.err.line(reason)
    const menu = answers.map((answer) => `[${CHOICES[answer].key}] ${CHOICES[answer].label}`).join('  ')
    const typed = (await readLine(cli, `${menu} › `, signal))?.trim().toLowerCase()
    if (typed === undefined) return undefined
    return answers.find((answer) => CHOICES[answer].key === (typed === 'yes' ? 'y' : typed)) ?? 'reject'
  }
}

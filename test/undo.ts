import { type Belay, expect, vi } from '#test'

/** Runs a command as the agent, with a person who allows whatever is asked. */
export async function sh(belay: Belay, command: string, more = {}) {
  const result = await belay.call('bash', { command, ...more }, { ask: async () => 'once' })
  expect(result, result.text).toMatchObject({ status: 'ok' })
  expect(result.data.exitCode ?? 0, result.text).toBe(0)
  return result
}

/** Runs JavaScript as a program whose effects nobody can predict. */
export function script(belay: Belay, code: string) {
  return sh(belay, `node - <<'END'\nconst fs = require('fs')\n${code}\nEND`)
}

export async function edit(belay: Belay, file_path: string, old_string: string, new_string: string) {
  const result = await belay.call('edit', { file_path, old_string, new_string })
  expect(result, result.text).toMatchObject({ status: 'ok' })
  return result
}

export async function succeeds(run: ReturnType<Belay['cli']>) {
  const result = await run
  expect(result.code, result.stderr).toBe(0)
  return result.stdout
}

export const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 30_000, interval: 10 })

export const numbered = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join('')

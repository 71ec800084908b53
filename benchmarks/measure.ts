// Timing. A side returns its own time, so that its set-up and its checks stay off the clock.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'

/** Does the work once, and checks that it was done. No two rounds have the same number. */
export type Side<T = number> = (round: number) => Promise<T>

export interface Rounds {
  rounds: number
  /** Earlier rounds, whose figures are dropped. */
  warmUp: number
}

/** Runs both sides in turn, each going first in every other round, and returns their samples. */
export async function interleave<T>({ rounds, warmUp }: Rounds, one: Side<T>, other: Side<T>): Promise<[T[], T[]]> {
  const samples: [T[], T[]] = [[], []]
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const side of round % 2 ? ([1, 0] as const) : ([0, 1] as const)) {
      const sample = await (side ? other : one)(round)
      if (round >= warmUp) samples[side].push(sample)
    }
  }
  return samples
}

/** The milliseconds that `work` takes. `check` gets its result afterwards. */
export async function timed<T>(work: () => Promise<T>, check: (result: T) => void): Promise<number> {
  const started = performance.now()
  const result = await work()
  const ms = performance.now() - started
  check(result)
  return ms
}

export interface Output {
  stdout: string
  stderr: string
}

/** Runs a program to its end, and throws unless it succeeds. */
export async function run(
  [program = '', ...args]: string[],
  cwd: string,
  { input, env }: { input?: string; env?: Record<string, string> } = {},
): Promise<Output> {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
  })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]?.setEncoding('utf8').on('data', (text: string) => {
      output[name] += text
    })
  }
  child.stdin?.end(input)
  const [code] = await once(child, 'close')
  assert.equal(code, 0, `${[program, ...args].join(' ')} failed: ${output.stdout.slice(-500)}${output.stderr}`)
  return output
}

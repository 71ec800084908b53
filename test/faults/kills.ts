// Kills the bundled command at a chosen moment. `killer.cjs` says what a moment is.
import { spawn } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, finished } from '#test'
import { bundled } from './bundle.ts'
import { KILLS, SEED } from './seed.ts'

/** The number of a moment, or `never` for a rehearsal that lists them all. */
type At = number | 'never'

/** Starts the command. Only changes to paths that match `places` count as moments. */
export async function victim(cwd: string, argv: string[], places: string, at: At) {
  const args = ['--require', join(import.meta.dirname, 'killer.cjs'), await bundled(), ...argv]
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, KILL_AT: `${at}`, KILL_IN: places } })
  child.stdin.end()
  const ended = finished(child).then((output) => ({
    ...output,
    signal: child.signalCode,
    moments: [...output.stderr.matchAll(/^moment (.*)/gm)].map(([, json]) => JSON.parse(json)),
  }))
  return { child, ended }
}

export const runUntil = async (...given: Parameters<typeof victim>) => (await victim(...given)).ended

/** A lock that its owner never signed is taken over after two seconds. This lets them pass. */
export function ageLocks(folder: string): void {
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : []) {
    if (/lock~*$|^locks./.test(name)) fs.utimesSync(join(folder, name), 0, 0)
  }
}

export const shuffled = <T>(items: T[]): T[] =>
  fc.sample(fc.shuffledSubarray(items, { minLength: items.length }), { seed: SEED, numRuns: 1 })[0]

/** Rehearses a trial, and then has it kill its victim `KILLS` times, at no moment twice until each has had its turn. */
export async function killOften(phase: string, trial: (at: At) => ReturnType<typeof runUntil>): Promise<void> {
  const { moments } = await trial('never')
  expect(moments).not.toEqual([])
  const order = shuffled([...moments.keys()])
  for (let kill = 0; kill < KILLS; kill++) {
    // A snapshot may skip its index, and so have fewer moments than in the rehearsal.
    for (let at = order[kill % order.length]; (await trial(at)).signal !== 'SIGKILL'; at--) expect(at).not.toBe(0)
  }
  console.log(`Moments: ${phase} ${moments.length}. Kills:`, { [phase]: KILLS })
}

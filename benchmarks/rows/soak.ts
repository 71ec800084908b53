// Long sessions. The calls go straight to the daemon's socket, since a process for each event would take half an hour.
import assert from 'node:assert/strict'
import { readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { addressOf, exchange } from '@belay/daemon'
import { belayHome } from '@belay/session'
import type { Result } from '../report.ts'
import { BELAY, repository, sourcePath } from '../scratch.ts'
import { begin, daemon, megabytes } from './daemon.ts'
import { configured, countLogged } from './hooks.ts'

/** The time of both hooks of a session's call number `n`. Every tenth is an unknown command that writes. */
async function call(workspace: string, session: string, n: number): Promise<number> {
  const { socket } = addressOf(belayHome(), workspace)
  const build = `${BELAY} ${statSync(BELAY).ctimeMs}`
  const hook = { type: 'hook' as const, build, argv: ['claude'], cwd: workspace, env: process.env, resident: [] }
  const writes = n % 10 === 0
  const command = writes ? `npm run task-${n}` : `grep -n step${n} ${sourcePath(1)}`
  const event = { session_id: session, cwd: workspace, tool_use_id: `${n}`, tool_name: 'Bash', tool_input: { command } }
  const started = performance.now()
  for (const hook_event_name of ['PreToolUse', 'PostToolUse']) {
    const input = Buffer.from(JSON.stringify({ ...event, hook_event_name })).toString('base64')
    const reply = await exchange(socket, { ...hook, input, started: Date.now() })
    assert.deepEqual(reply, { type: 'output', stdout: '', stderr: '', status: 0 })
    if (writes && hook_event_name === 'PreToolUse') writeFileSync(join(workspace, `${session}.txt`), `${n}\n`)
  }
  return performance.now() - started
}

export async function daemonMemory(): Promise<Result[]> {
  const workspace = configured(repository(2000))
  await begin(workspace, 'long')
  let early = 0
  for (let n = 1; n <= 10_000; n++) {
    await call(workspace, 'long', n)
    if (n === 100) early = await megabytes(workspace, 'VmRSS')
  }
  const late = await megabytes(workspace, 'VmRSS')
  assert.equal(await countLogged(workspace, 'long', 'step'), 1000)
  return [
    { kind: 'size', work: 'the daemon after 100 calls, 2,000 files', megabytes: early },
    { kind: 'size', work: 'after 10,000 calls; at most 1.2 × that', megabytes: late, atMost: early * 1.2 },
  ]
}

const AGENTS = Array.from({ length: 8 }, (_, n) => `agent-${n}`)
const STRETCHES = 10
const CALLS_A_STRETCH = 250

export async function crowd(): Promise<Result[]> {
  const workspace = configured(repository(2000))
  for (const agent of AGENTS) writeFileSync(join(workspace, `${agent}.txt`), '0\n')
  await begin(workspace, 'first')
  const { pid } = await daemon(workspace, 'status')
  const stretches: { times: number[]; memory: number; files: number }[] = []
  for (let stretch = 0; stretch < STRETCHES; stretch++) {
    const times: number[] = []
    const work = async (agent: string): Promise<void> => {
      for (let n = 1; n <= CALLS_A_STRETCH; n++) times.push(await call(workspace, agent, stretch * CALLS_A_STRETCH + n))
    }
    await Promise.all(AGENTS.map(work))
    stretches.push({ times, memory: await megabytes(workspace, 'VmRSS'), files: readdirSync(`/proc/${pid}/fd`).length })
  }
  for (const agent of AGENTS) assert.equal(await countLogged(workspace, agent, 'result'), STRETCHES * CALLS_A_STRETCH)
  // The first stretch is the warm-up.
  const [early, late] = [stretches[1], stretches.at(-1)]
  assert(early && late)
  const files = stretches.map((stretch) => stretch.files)
  assert(late.files <= early.files * 1.2, `The open files grow: ${files}.`)
  return [
    {
      kind: 'race',
      work: 'a call among eight agents, in the last 2,000 of 20,000',
      against: 'the second 2,000',
      belay: late.times,
      peer: early.times,
      atMost: 1.2,
    },
    { kind: 'size', work: 'the daemon after 4,000 calls of eight agents', megabytes: early.memory },
    {
      kind: 'size',
      work: 'after 20,000 calls; at most 1.2 × that',
      megabytes: late.memory,
      atMost: early.memory * 1.2,
    },
    { kind: 'observation', text: `After each 2,000 calls, the daemon had so many files open: ${files.join(', ')}.` },
  ]
}

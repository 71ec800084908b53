import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const PATIENCE_MS = 60_000
const FILES = { 'belay.yml': 'version: 1\n', 'replay.jsonl': '{ "text": "Done." }\n' }

const CLIENT = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'rehearsal', version: '1' } }
const HANDSHAKE = [
  { id: 1, method: 'initialize', params: CLIENT },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
]

interface Run {
  args: [command: string, ...rest: string[]]
  input?: object[]
}

const RUNS: Run[] = [
  { args: ['mcp'], input: HANDSHAKE.map((message) => ({ jsonrpc: '2.0', ...message })) },
  { args: ['run', '--model', 'replay:replay.jsonl', 'Hello'] },
]

/**
 * Runs the commands whose start someone waits for in a scratch folder. Each leaves a folder in `cache` with just the
 * functions that it used, which load in half the time of all.
 */
export function rehearse(dist: string, cache: string): void {
  const home = mkdtempSync(join(tmpdir(), 'belay-build-'))
  const cwd = join(home, 'project')
  const start = ['--require', join(import.meta.dirname, 'keep-compiled.cjs'), join(dist, 'belay.cjs')]
  try {
    mkdirSync(cwd)
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text)
    for (const { args, input = [] } of RUNS) {
      const env = {
        KEEP_IN: join(cache, args[0]),
        HOME: home,
        USERPROFILE: home,
        SystemRoot: process.env.SystemRoot,
      }
      const lines = input.map((one) => `${JSON.stringify(one)}\n`)
      mkdirSync(env.KEEP_IN, { recursive: true })
      const options = { cwd, env, input: lines.join(''), timeout: PATIENCE_MS, killSignal: 'SIGKILL' } as const
      const { status, stderr } = spawnSync(process.execPath, [...start, ...args, '--workspace', cwd], options)
      if (status !== 0)
        console.warn(`The trial run of \`belay ${args[0]}\` failed, so it will start more slowly. ${stderr ?? ''}`)
    }
  } finally {
    rmSync(home, { recursive: true, force: true })
  }
}

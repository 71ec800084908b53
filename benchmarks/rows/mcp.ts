// `belay mcp` on stdio.
import assert from 'node:assert/strict'
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { McpClient } from '../mcp-client.ts'
import { interleave, type Rounds, run, timed } from '../measure.ts'
import type { Result } from '../report.ts'
import { BELAY, folder, peerProgram, repository, sharedRepository, sourcePath, sourceText } from '../scratch.ts'

const against = 'server-filesystem'
const TEN_KB = 10_000

const GUARDS = [
  'approval',
  'budget',
  'loop',
  'patch-repair',
  'path-rescue',
  'search-path',
  'secrets',
  'stale-write',
  'undo',
]

/** The flags that turn off all guards but `kept`. */
function guardedBy(...kept: string[]): string[] {
  const file = join(folder('config'), 'belay.yml')
  const off = GUARDS.filter((name) => !kept.includes(name)).map((name) => [`guard-${name}`, false])
  writeFileSync(file, JSON.stringify({ plugins: Object.fromEntries(off) }))
  return ['--config', file]
}

const startBelay = (workspace: string, flags: string[] = []): Promise<McpClient> =>
  McpClient.start([BELAY, 'mcp', ...flags], workspace)
const startPeer = (workspace: string): Promise<McpClient> =>
  McpClient.start(
    [peerProgram('@modelcontextprotocol/server-filesystem', 'mcp-server-filesystem'), workspace],
    workspace,
  )

type Samples = Record<'belay' | 'peer', number[]>

type Call = (round: number) => [tool: string, args: object]

/** Times a call on each server. `check` gets every answer, and the workspace of the side that gave it. */
async function race(
  plan: Rounds,
  [own, other]: [string, string],
  calls: { belay: Call; peer: Call; flags?: string[] },
  check: (text: string, round: number, workspace: string) => void,
): Promise<Samples> {
  const clients = [await startBelay(own, calls.flags), await startPeer(other)] as const
  const side = (client: McpClient, call: Call, workspace: string) => (round: number) =>
    timed(
      () => client.call(...call(round)),
      (text) => check(text, round, workspace),
    )
  const [belay, peer] = await interleave(plan, side(clients[0], calls.belay, own), side(clients[1], calls.peer, other))
  await Promise.all(clients.map((client) => client.close()))
  return { belay, peer }
}

export async function mcpStart(): Promise<Result[]> {
  const workspace = sharedRepository(100)
  const side = (start: typeof startBelay) => async () => {
    const started = performance.now()
    const client = await start(workspace)
    const ms = performance.now() - started
    await client.close()
    return ms
  }
  const [belay, peer] = await interleave({ rounds: 11, warmUp: 1 }, side(startBelay), side(startPeer))
  return [{ kind: 'race', work: 'MCP: start, until the tools are listed', against, belay, peer, atMost: 0.5 }]
}

export async function mcpRead(): Promise<Result[]> {
  return [
    { kind: 'race', work: 'MCP: read 10 KB', against, ...(await reads()), atMost: 1 },
    { kind: 'race', work: 'the same, logged but with no guard', against, ...(await reads(guardedBy())) },
  ]
}

function reads(flags?: string[]): Promise<Samples> {
  // A new file each time: a second read of the same one would leave stale-write nothing to record.
  const workspace = repository(500, TEN_KB)
  const path = (round: number): string => join(workspace, sourcePath(round))
  return race(
    { rounds: 400, warmUp: 100 },
    [workspace, workspace],
    {
      flags,
      belay: (round) => ['read', { file_path: path(round) }],
      peer: (round) => ['read_text_file', { path: path(round) }],
    },
    (text, round) => assert(text.length >= TEN_KB && text.includes(`marker-${round}-end`), text),
  )
}

export async function mcpEdit(): Promise<Result[]> {
  return [
    { kind: 'race', work: 'MCP: the first edit of 10 KB, with undo', against, ...(await edits()), atMost: 2 },
    { kind: 'race', work: 'the same, with undo as the only guard', against, ...(await edits(guardedBy('undo'))) },
  ]
}

async function edits(flags?: string[]): Promise<Samples> {
  // An agent reads a file and then edits it for the first time. Here all the reads are part of the warm-up.
  const FILES = 200
  const [own, other] = [repository(FILES, TEN_KB), repository(FILES, TEN_KB)]
  const change = (round: number): { file: string; from: string; to: string } => {
    const file = round - FILES
    return { file: sourcePath(file), from: `value * ${file} + 1\n`, to: `value * ${file} - 1\n` }
  }
  const samples = await race(
    { rounds: 150, warmUp: FILES + 50 },
    [own, other],
    {
      flags,
      belay(round) {
        if (round < FILES) return ['read', { file_path: join(own, sourcePath(round)) }]
        const { file, from, to } = change(round)
        return ['edit', { file_path: join(own, file), old_string: from, new_string: to }]
      },
      peer(round) {
        if (round < FILES) return ['read_text_file', { path: join(other, sourcePath(round)) }]
        const { file, from, to } = change(round)
        return ['edit_file', { path: join(other, file), edits: [{ oldText: from, newText: to }] }]
      },
    },
    (_, round, workspace) => {
      const { file, to } = change(round)
      assert(round < FILES || readFileSync(join(workspace, file), 'utf8').includes(to))
    },
  )
  await run([process.execPath, BELAY, 'undo', '--session', 'last'], own)
  assert.equal(readFileSync(join(own, sourcePath(1)), 'utf8'), sourceText(1, TEN_KB))
  return samples
}

export async function mcpGlob(): Promise<Result[]> {
  const workspace = sharedRepository(5000)
  // Ten files match.
  const pattern = (round: number): string => `**/file-${100 + round}?.ts`
  const samples = await race(
    { rounds: 11, warmUp: 2 },
    [workspace, workspace],
    {
      belay: (round) => ['glob', { pattern: pattern(round) }],
      peer: (round) => ['search_files', { path: workspace, pattern: pattern(round), excludePatterns: ['.git'] }],
    },
    (text) => assert.equal(text.match(/file-\d+\.ts/g)?.length, 10, text),
  )
  return [{ kind: 'race', work: 'MCP: glob in 5,000 files', against, ...samples, atMost: 0.1 }]
}

/** The memory of a new server before its first call, and its peak once `work` is done. */
async function memory(workspace: string, work: string, call: (client: McpClient) => Promise<void>): Promise<Result> {
  const [rest, peak]: [number[], number[]] = [[], []]
  for (let round = 0; round < 3; round++) {
    const client = await startBelay(workspace)
    rest.push(client.memory('VmRSS'))
    await call(client)
    peak.push(client.memory('VmHWM'))
    await client.close()
  }
  return { kind: 'memory', work, rest, peak, atMost: 40 }
}

export async function memoryOutput(): Promise<Result[]> {
  const command = "yes 'a line of a long build log' | head -c 200000000; echo the-end"
  const result = await memory(sharedRepository(100), '200 MB of command output', async (client) => {
    assert.match(await client.call('bash', { command }), /the-end/)
  })
  return [result]
}

export async function memoryRead(): Promise<Result[]> {
  const workspace = repository(1)
  const file = join(workspace, 'large.log')
  const [LINES, BLOCKS] = [100_000, 200]
  const block = Buffer.from(`${'x'.repeat(99)}\n`.repeat(LINES))
  for (let written = 0; written < BLOCKS; written++) appendFileSync(file, block)
  appendFileSync(file, 'the-end\n')
  const result = await memory(workspace, 'the last page of a 2 GB file', async (client) => {
    assert.match(await client.call('read', { file_path: file, offset: LINES * BLOCKS - 300 }), /the-end/)
  })
  rmSync(file)
  return [result]
}

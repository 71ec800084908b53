// The command at one size and at ten times that: its time, and the peak memory of its process.
import assert from 'node:assert/strict'
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { interleave, type Output, run } from '../measure.ts'
import { type Cost, GROWTH, type Result } from '../report.ts'
import { BELAY, folder, folderInMemory, repository, sourcePath, sources } from '../scratch.ts'
import { fillSession } from './hooks.ts'

const REPORT_PEAK = `process.on('exit', () => {
  const fs = require('node:fs')
  fs.writeSync(2, fs.readFileSync('/proc/self/status', 'utf8').match(/VmHWM.*/)[0])
})`

const sizes = (small: number): string => `${small.toLocaleString('en')} and ${(small * GROWTH).toLocaleString('en')}`

export async function belay(workspace: string, ...args: string[]): Promise<Cost & Output> {
  const preload = join(folder('preload'), 'peak.cjs')
  writeFileSync(preload, REPORT_PEAK)
  const started = performance.now()
  const output = await run([process.execPath, '--require', preload, BELAY, ...args], workspace)
  const ms = performance.now() - started
  return { ...output, ms, megabytes: Number(/VmHWM:\s*(\d+)/.exec(output.stderr)?.[1]) / 1024 }
}

export async function shell(workspace: string, session: string, command: string): Promise<Cost & Output> {
  const result = await belay(workspace, 'call', 'bash', JSON.stringify({ command }), '--session', session, '--json')
  assert.equal(JSON.parse(result.stdout).data.exitCode, 0, result.stdout)
  return result
}

/** One result for each of `works`, from samples that hold a cost for each. */
function growths(works: string[], [small, large]: [Cost[][], Cost[][]]): Result[] {
  return works.map((work, at) => ({
    kind: 'growth',
    work,
    small: small.flatMap((costs) => costs[at] ?? []),
    large: large.flatMap((costs) => costs[at] ?? []),
  }))
}

export async function scaleSnapshot(): Promise<Result[]> {
  const FILES = 20_000
  const progress: number[] = []
  // On a disk, the figures would say which of the two workspaces fits in the page cache.
  const side =
    (files: number, workspace = sources(files, undefined, folderInMemory('project'))) =>
    async (): Promise<Cost[]> => {
      process.env.BELAY_HOME = folderInMemory('state')
      const first = await shell(workspace, 'scale', 'touch first.txt')
      const later = await shell(workspace, 'scale', `rm ${sourcePath(files - 1)}`)
      const undo = await belay(workspace, 'undo')
      assert(existsSync(join(workspace, sourcePath(files - 1))), undo.stdout)
      progress.push(first.stderr.match(/Saving a snapshot: \d+ of \d+ files/g)?.length ?? 0)
      return [first, later, undo]
    }
  const samples = await interleave({ rounds: 3, warmUp: 0 }, side(FILES), side(FILES * GROWTH))
  delete process.env.BELAY_HOME
  assert(Math.max(...progress), 'The first snapshot showed no progress.')
  const works = [`first snapshot, ${sizes(FILES)} files`, 'a later shell call there', 'its undo']
  const text = `The first snapshot of the larger workspace printed its progress ${Math.max(...progress)} times.`
  return [...growths(works, samples), { kind: 'observation', text }]
}

export async function scaleChange(): Promise<Result[]> {
  const FILES = 200
  const side = (files: number) => {
    const workspace = repository(files)
    return async (round: number): Promise<Cost[]> => {
      const session = `change-${round}`
      const command = `find packages -name '*.ts' -exec sed -i '$a // changed' {} +`
      const change = await shell(workspace, session, command)
      const budget = await belay(workspace, 'budget', '--session', session, '--json')
      assert.equal(JSON.parse(budget.stdout).used.lines, files, budget.stdout.slice(0, 500))
      const undo = await belay(workspace, 'undo')
      assert.equal((await run(['git', 'status', '--porcelain'], workspace)).stdout, '')
      return [change, budget, undo]
    }
  }
  const samples = await interleave({ rounds: 3, warmUp: 0 }, side(FILES), side(FILES * GROWTH))
  return growths([`a command that changes ${sizes(FILES)} files`, '`belay budget` after it', 'its undo'], samples)
}

export async function scaleLog(): Promise<Result[]> {
  const CALLS = 5000
  const side = async (calls: number) => {
    const workspace = repository(100)
    await fillSession(workspace, 'long', calls)
    return async (): Promise<Cost[]> => {
      const log = await belay(workspace, 'log')
      assert.equal(log.stdout.match(/✓/g)?.length, calls)
      return [log]
    }
  }
  const samples = await interleave({ rounds: 3, warmUp: 0 }, await side(CALLS), await side(CALLS * GROWTH))
  return growths([`\`belay log\` of ${sizes(CALLS)} calls`], samples)
}

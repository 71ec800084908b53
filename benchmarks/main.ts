// Runs the rows and prints their tables. `scripts/bench.ts` starts it, without a network or an environment.

import { execFileSync } from 'node:child_process'
import { cpus, loadavg, networkInterfaces, totalmem } from 'node:os'
import { belayHome } from '@belay/session'
import { killDaemons } from '../test/daemons.ts'
import { isMet, type Result, tables } from './report.ts'
import { contained, hostCall } from './rows/contained.ts'
import { firstSnapshot, hookDeadline, hookScale, hookSnapshot } from './rows/daemon.ts'
import { gitView } from './rows/git.ts'
import { hook, hookLate } from './rows/hooks.ts'
import { largeDatabase, largeFile } from './rows/large.ts'
import { grep, noop, sandbox, snapshot } from './rows/library.ts'
import { mcpEdit, mcpGlob, mcpRead, mcpStart, memoryOutput, memoryRead } from './rows/mcp.ts'
import { idle, install } from './rows/network.ts'
import { oneTurn } from './rows/one-turn.ts'
import { released } from './rows/released.ts'
import { review } from './rows/review.ts'
import { scaleChange, scaleLog, scaleSnapshot } from './rows/scale.ts'
import { crowd, daemonMemory } from './rows/soak.ts'
import { enterScratch, leaveScratch } from './scratch.ts'

const ROWS: Record<string, () => Promise<Result[]>> = {
  noop,
  hook,
  'hook-late': hookLate,
  snapshot,
  'hook-snapshot': hookSnapshot,
  'hook-scale': hookScale,
  'hook-deadline': hookDeadline,
  'daemon-memory': daemonMemory,
  crowd,
  'one-turn': oneTurn,
  'mcp-start': mcpStart,
  'mcp-read': mcpRead,
  'mcp-edit': mcpEdit,
  'mcp-glob': mcpGlob,
  released,
  grep,
  sandbox,
  contained,
  'host-call': hostCall,
  install,
  idle,
  'memory-output': memoryOutput,
  'memory-read': memoryRead,
  'scale-change': scaleChange,
  'scale-log': scaleLog,
  'scale-snapshot': scaleSnapshot,
  git: gitView,
  'large-database': largeDatabase,
  'large-file': largeFile,
  'first-snapshot': firstSnapshot,
  review,
}

function machine(load: number): string {
  const version = (program: string): string => execFileSync(program, ['--version'], { encoding: 'utf8' }).trim()
  const hardware = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`
  return `${hardware}; Node ${process.version}, ${version('git')}, ${version('bwrap')}; load ${load.toFixed(1)} at the start.`
}

async function main(asked: string[]): Promise<number> {
  if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) {
    throw new Error('Peers are only run without a network. Use `npm run bench`.')
  }
  const unknown = asked.find((name) => !Object.hasOwn(ROWS, name))
  if (unknown) {
    console.error(`There is no row "${unknown}". The rows are: ${Object.keys(ROWS).join(', ')}.`)
    return 2
  }

  const [load = 0] = loadavg()
  const results: [string, Result][] = []
  let failed = false
  enterScratch()
  process.on('exit', leaveScratch).on('SIGINT', () => process.exit(130))
  for (const [name, row] of Object.entries(ROWS)) {
    if (asked.length > 0 && !asked.includes(name)) continue
    const started = performance.now()
    try {
      for (const result of await row()) results.push([name, result])
      console.error(`${name}: ${Math.round((performance.now() - started) / 1000)} s`)
    } catch (error) {
      console.error(`${name} has no figure, because its work was not done:`, error)
      failed = true
    }
    await killDaemons(belayHome())
  }
  const targets = results.flatMap(([, result]) => isMet(result) ?? [])
  const met = targets.filter(Boolean).length
  console.log([machine(load), ...tables(results), `${met} of ${targets.length} targets are met.`].join('\n\n'))
  return failed ? 1 : 0
}

process.exit(await main(process.argv.slice(2)))

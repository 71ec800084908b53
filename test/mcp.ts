import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { isRunning } from '@belay/state'
import { onTestFinished, vi } from 'vitest'
import type { Project } from './project.ts'

export const yes = async (): Promise<'once'> => 'once'

/** A tool as a server lists it. By default it takes any arguments. */
export const listed = (name: string, more: object = {}) => ({
  name,
  description: `The ${name} tool.`,
  inputSchema: { type: 'object' },
  ...more,
})

/** The server of `mcp-stub.js`, with its settings and log kept outside the workspace. */
export class Stub {
  readonly program: { command: string; args: string[] }
  private readonly file: string

  constructor(
    private readonly project: Project,
    settings: object = {},
    name = 'stub',
  ) {
    this.file = project.path(`../${name}.json`)
    this.program = { command: process.execPath, args: [join(import.meta.dirname, 'mcp-stub.js'), this.file] }
    project.write({ [`${this.file}.log`]: '' })
    this.set(settings)
  }

  /** Sets how it behaves from its next start. */
  set(settings: object): void {
    this.project.write({ [this.file]: JSON.stringify({ tools: [listed('work')], ...settings }) })
  }

  log(event: 'start' | 'call' | 'cancelled'): { pid: number; name: string; children: number[] }[] {
    const lines = this.project.read(`${this.file}.log`).split('\n').filter(Boolean)
    return lines.map((line) => JSON.parse(line)).filter((record) => record.event === event)
  }

  /** Its processes and their children that still run. */
  survivors(): number[] {
    const children = this.log('call').flatMap((call) => call.children)
    return [...this.log('start').map(({ pid }) => pid), ...children].filter(isAlive)
  }
}

export function isAlive(pid: number): boolean {
  // A slim Linux image has no `ps`, and macOS has no `/proc`.
  if (process.platform === 'linux') return isRunning(String(pid))
  const { stdout, error } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' })
  if (error) throw error
  return /^\s*[^Z\s]/.test(stdout)
}

/** For `expect.poll`, on a busy machine. */
export const PATIENTLY = { timeout: 20_000, interval: 20 }

/** For the rest of the test, timers run as usual and can also be put forward. */
export function hurryClock(): void {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
}

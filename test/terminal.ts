import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { onTestFinished, vi } from 'vitest'
import { fromBundle } from './commands.ts'
import type { Project } from './project.ts'

/** `belay` in a real pseudo-terminal, until the test ends. It `needs` python3. */
export class Terminal {
  /** Every byte that was printed, control sequences included. */
  raw = ''
  readonly exit: Promise<number | null>
  private readonly child: ChildProcessWithoutNullStreams
  private read = 0

  constructor(project: Project, ...argv: string[]) {
    const command = [join(import.meta.dirname, 'terminal.py'), ...fromBundle(), ...argv]
    this.child = spawn('python3', command, { cwd: project.root, env: { ...process.env, TERM: 'xterm-256color' } })
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.setEncoding('utf8').on('data', (chunk) => {
        this.raw += chunk
      })
    }
    this.exit = new Promise((resolve) => this.child.on('close', resolve))
    onTestFinished(async () => {
      this.hangUp()
      await this.exit
    })
  }

  type(keys: string): void {
    this.child.stdin.write(keys)
  }

  /** Closes the terminal's window. */
  hangUp(): void {
    this.child.stdin.end()
  }

  /** Waits until `wanted` is printed, and returns the text up to it from where the last wait ended. */
  until(wanted: string | RegExp): Promise<string> {
    const look = (): string => {
      const text = stripVTControlCharacters(this.raw).replaceAll('\r', '').slice(this.read)
      const found = typeof wanted === 'string' ? text.includes(wanted) && wanted : wanted.exec(text)?.[0]
      if (!found) throw new Error(`The terminal did not show ${wanted}. It showed:\n${text}`)
      const end = text.indexOf(found) + found.length
      this.read += end
      return text.slice(0, end)
    }
    return vi.waitFor(look, { timeout: 40_000, interval: 10 })
  }

  /** Waits for the prompt, and enters a line. */
  async say(line: string): Promise<void> {
    await this.until('› ')
    this.type(`${line}\r`)
  }
}

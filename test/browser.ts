// Real Chromium and a real `belay review`, for the tests, the benchmarks and the README's screenshot.
import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { type Browser, chromium } from 'playwright-core'

export function launchChromium(): Promise<Browser> {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync)
  if (!executablePath) throw new Error('This needs chromium on the PATH.')
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    ],
  })
}

export interface Served {
  url: string
  child: ChildProcess
  stop(): Promise<void>
}

/** `belay` is the command that runs Belay. */
export async function serve([program = '', ...args]: string[], cwd: string, ...flags: string[]): Promise<Served> {
  const child = spawn(program, [...args, 'review', '--no-open', '--json', ...flags], {
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const [closed, errors] = [once(child, 'close'), text(child.stderr)]
  async function stop(): Promise<void> {
    child.kill('SIGTERM')
    await closed
  }
  for await (const line of createInterface({ input: child.stdout })) return { url: JSON.parse(line).url, child, stop }
  throw new Error(await errors)
}

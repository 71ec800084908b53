import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'
import { caller } from '@belay/caller'
import { errorMessage } from '@belay/errors'
import { isWithin } from '@belay/paths'
import { BACKENDS, type Backend } from './backends.ts'
import { Layout } from './layout.ts'

/** A sandbox that passed the probe, or the problem and how to fix it. */
export type Probed = { backend: Backend; program: string } | { problem: string }

/** What the probe needs from the operating system. */
export interface System {
  platform: NodeJS.Platform
  /** The folders in which programs are looked for. */
  path: string
  /** Runs a program to its end, and gives what it printed on stderr. */
  run(program: string, args: string[]): Promise<string>
}

export function thisMachine(): System {
  return {
    platform: process.platform,
    path: caller().env.PATH ?? '',
    run: (program, args) =>
      new Promise((resolve) => {
        execFile(program, args, { cwd: '/', timeout: 20_000 }, (error, _, stderr) =>
          resolve(stderr || (error?.message ?? '')),
        )
      }),
  }
}

/** Tries the machine's sandbox: a write inside it must work, and one outside it must really fail. */
export async function probe({ platform, path, run }: System, workspace: string): Promise<Probed> {
  const backend = BACKENDS[platform]
  if (!backend) return { problem: `Belay has none for ${platform}. Run it under WSL 2 or on Linux` }
  // The agent could replace a program in the workspace, so those folders are skipped.
  const folders = path.split(delimiter).filter((folder) => isAbsolute(folder) && !isWithin(workspace, folder))
  const program = folders.map((folder) => join(folder, backend.program)).find((file) => existsSync(file))
  if (!program) return { problem: `${backend.program} was not found. ${backend.advice}` }

  let outside: string | undefined
  try {
    outside = realpathSync(mkdtempSync(join(caller().tmpdir, 'belay-probe-')))
    const inside = join(outside, 'open')
    mkdirSync(inside)
    const layout = new Layout()
    layout.set('write', [inside])
    const options = backend.options({ layout, network: false, processes: false }, join(outside, 'blank'))
    const stderr = await run(program, [...options, '/bin/sh', '-c', ': > "$1/x"; : > "$2/x"', 'probe', inside, outside])
    if (existsSync(join(outside, 'x'))) throw new Error('it let a write outside through')
    if (!existsSync(join(inside, 'x'))) throw new Error(stderr.trim().split('\n')[0] || 'it ran nothing')
    return { backend, program }
  } catch (error) {
    return { problem: `${backend.name} does not work here (${errorMessage(error)}). ${backend.advice}` }
  } finally {
    if (outside) rmSync(outside, { recursive: true, force: true })
  }
}

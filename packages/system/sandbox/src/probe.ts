import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'
import { caller } from '@belay/caller'
import { errorMessage } from '@belay/errors'
import { isWithin, readSettingsFile } from '@belay/paths'
import { BACKENDS, type Backend } from './backends.ts'
import { Layout } from './layout.ts'

/** A sandbox that passed the probe, or the problem and how to fix it. */
export type Probed = { backend: Backend; program: string } | { problem: string }

/** What the probe needs from the operating system. */
export interface System {
  platform: NodeJS.Platform
  /** The folders in which programs are looked for. */
  path: string
  /** The text of one of the kernel's settings. */
  setting?(path: string): string
  /** Runs a program to its end, and gives what it printed on stderr. */
  run(program: string, args: string[]): Promise<string>
}

export function thisMachine(): System {
  return {
    platform: process.platform,
    path: caller().env.PATH ?? '',
    setting: readSettingsFile,
    run: (program, args) =>
      new Promise((resolve) => {
        execFile(program, args, { cwd: '/', timeout: 20_000 }, (error, _, stderr) =>
          resolve(stderr || (error?.message ?? '')),
        )
      }),
  }
}

/** The agent could replace a program in the workspace, so those folders are skipped. */
export function findProgram(name: string, path: string, workspace: string): string | undefined {
  const folders = path.split(delimiter).filter((folder) => isAbsolute(folder) && !isWithin(workspace, folder))
  return folders.map((folder) => join(folder, name)).find((file) => existsSync(file))
}

const APPARMOR_SETTING = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns'

function appArmorAdvice(program: string): string {
  const profile = `abi <abi/4.0>, profile bwrap ${program} flags=(unconfined) { userns, }`
  return `AppArmor keeps it from making user namespaces. Put \`${profile}\` into /etc/apparmor.d/bwrap, and run \`sudo apparmor_parser -r /etc/apparmor.d/bwrap\``
}

/** Tries the machine's sandbox: a write inside it must work, and one outside it must really fail. */
export async function probe({ platform, path, run, setting }: System, workspace: string): Promise<Probed> {
  const backend = BACKENDS[platform]
  if (!backend) return { problem: `Belay has none for ${platform}. Run it under WSL 2 or on Linux` }
  const program = findProgram(backend.program, path, workspace)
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
    const isRestricted = setting?.(APPARMOR_SETTING).trim() === '1'
    return {
      problem: `${backend.name} does not work here (${errorMessage(error)}). ${isRestricted ? appArmorAdvice(program) : backend.advice}`,
    }
  } finally {
    if (outside) rmSync(outside, { recursive: true, force: true })
  }
}

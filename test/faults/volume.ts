import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import fc from 'fast-check'
import { test as base, finished, needs, Project } from '#test'
import { bundled } from './bundle.ts'
import { runs, SEED } from './seed.ts'

const PAGE = 4096
const PRIVATE = ['--map-root-user', '--mount']

export const FULL = /no space left|disk is full/i
export const call = (tool, args) => ['call', tool, JSON.stringify(args)]

/** Some amounts of free space, in pages. A long run has more of them. */
export function rooms(most: number, quick: number): number[] {
  const all = Array.from({ length: most + 1 }, (_, pages) => pages)
  const count = Math.min(runs(quick), all.length)
  return fc.sample(fc.subarray(all, { minLength: count, maxLength: count }), { seed: SEED, numRuns: 1 })[0]
}

/** A small tmpfs for the workspace and another for the state, which only one private mount namespace sees. */
class Volumes {
  /** The workspace, as this process reaches it. */
  readonly project: Project
  private readonly enter: string[]
  private readonly inWorkspace: string[]

  constructor(
    private readonly pid: number,
    private readonly mounts: { workspace: string; state: string },
  ) {
    this.project = new Project(this.reach('workspace'))
    this.enter = ['--target', `${pid}`, '--user', '--mount', '--preserve-credentials']
    this.inWorkspace = ['env', '-C', `${mounts.workspace}/in`]
  }

  /** Leaves just so many pages free. */
  fill(volume: 'workspace' | 'state', pages = 0): void {
    const { bavail, bsize } = fs.statfsSync(this.reach(volume))
    fs.writeFileSync(`${this.reach(volume)}/../filler`, Buffer.alloc(bavail * bsize - pages * PAGE))
  }

  free(volume: 'workspace' | 'state'): void {
    fs.rmSync(`${this.reach(volume)}/../filler`)
  }

  remountState(mode: 'ro' | 'rw'): void {
    execFileSync('nsenter', [...this.enter, 'mount', '-o', `remount,bind,${mode}`, this.mounts.state])
  }

  /** Runs a command of the person's in the workspace. */
  sh(command: string): string {
    return execFileSync('nsenter', [...this.enter, ...this.inWorkspace, 'sh', '-ec', command], { encoding: 'utf8' })
  }

  async belay(argv: string[], input = '') {
    const command = [...this.inWorkspace, process.execPath, await bundled(), ...argv]
    const child = spawn('nsenter', [...this.enter, ...command], {
      env: { ...process.env, BELAY_HOME: `${this.mounts.state}/in` },
    })
    child.stdin.end(input)
    const ended = await finished(child)
    return { ...ended, said: ended.stdout + ended.stderr }
  }

  private reach(volume: 'workspace' | 'state'): string {
    return `/proc/${this.pid}/root${this.mounts[volume]}/in`
  }
}

export const test = base.extend<{ volumes: Volumes }>({
  volumes: async ({ project, skip }, use) => {
    needs(skip, 'unshare', 'nsenter', 'mount')
    const mounts = { workspace: project.path('workspace'), state: project.path('state') }
    const mounting =
      'for at; do mkdir -p "$at" && mount -t tmpfs -o size=16m none "$at" && mkdir "$at/in" || exit; done'
    const unshare = (then: string) => [...PRIVATE, 'sh', '-c', `${mounting}; ${then}`, 'sh', ...Object.values(mounts)]
    const trial = spawnSync('unshare', unshare(':'), { encoding: 'utf8' })
    if (trial.status !== 0) {
      const reason = `needs a private mount namespace, which this machine refuses: ${trial.stderr.trim()}`
      if (process.env.CI) throw new Error(`This test ${reason}`)
      console.warn(`Skipped: this test ${reason}`)
      skip(reason)
    }
    const holder = spawn('unshare', unshare('echo; exec cat'))
    await once(holder.stdout, 'data')
    await use(new Volumes(holder.pid, mounts))
    holder.stdin.end()
    await once(holder, 'close')
  },
})

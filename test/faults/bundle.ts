import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { withLock } from '@belay/state'
import { finished, REPOSITORY } from '#test'

const CACHE = join(REPOSITORY, 'node_modules/.cache/faults')

function sourceDigest(): string {
  const hash = createHash('sha256').update(process.version)
  const add = (path: string): void => {
    if (!fs.statSync(path).isDirectory()) return void hash.update(path).update(fs.readFileSync(path))
    for (const name of fs.readdirSync(path)) if (name !== 'node_modules' && name !== 'test') add(join(path, name))
  }
  for (const name of ['packages', 'scripts/bundle', 'pnpm-lock.yaml']) add(join(REPOSITORY, name))
  return hash.digest('hex').slice(0, 16)
}

async function build(): Promise<string> {
  const folder = join(CACHE, sourceDigest())
  await withLock(`${CACHE}.lock`, async () => {
    if (fs.existsSync(folder)) return
    const draft = join(CACHE, 'draft')
    fs.rmSync(CACHE, { recursive: true, force: true })
    fs.cpSync(join(REPOSITORY, 'scripts/bundle/shipped'), draft, { recursive: true })
    const { writeCode } = await import('../../scripts/bundle/code.ts')
    await writeCode(draft, {
      command: join(REPOSITORY, 'packages/app/cli/src/bin.ts'),
      library: join(REPOSITORY, 'packages/app/runtime/src/public.ts'),
    })
    fs.renameSync(draft, folder)
  })
  return folder
}

let built: Promise<string> | undefined

/** A file of the bundle as it ships, built once for each state of the source. It starts many times faster. */
export async function bundled(name = 'belay.cjs'): Promise<string> {
  built ??= build()
  return join(await built, name)
}

/** Runs Node as a process of its own. */
export async function node(cwd: string, args: string[], env = {}) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } })
  child.stdin.end()
  return { ...(await finished(child)), signal: child.signalCode }
}

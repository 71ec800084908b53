import { spawn } from 'node:child_process'
import { finished } from '#test'
import { bundleFile } from '../commands.ts'

/** A file of the bundle as it ships, built once for each state of the source. It starts many times faster. */
export async function bundled(name = 'belay.cjs'): Promise<string> {
  return bundleFile(name)
}

/** Runs Node as a process of its own. */
export async function node(cwd: string, args: string[], env = {}) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } })
  child.stdin.end()
  return { ...(await finished(child)), signal: child.signalCode }
}

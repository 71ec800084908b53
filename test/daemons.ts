import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isRunning } from '@belay/state'

/** Every daemon that has started with this state folder and is still running, by process id. */
export function daemonsOf(home: string): string[] {
  const folder = join(home, 'daemons')
  const logs = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.log')) : []
  return logs
    .flatMap((name) =>
      [...readFileSync(join(folder, name), 'utf8').matchAll(/as process (\d+)/g)].map(([, pid = '']) => pid),
    )
    .filter((pid) => isRunning(pid) && isDaemon(pid))
}

/** A process id may have been given out again. */
function isDaemon(pid: string): boolean {
  return process.platform !== 'linux' || readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('daemon\0run')
}

export async function killDaemons(home: string): Promise<void> {
  for (const pid of daemonsOf(home)) {
    process.kill(Number(pid), 'SIGKILL')
    while (isRunning(pid)) await sleep(5)
  }
}

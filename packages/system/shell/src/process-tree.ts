import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { attempt } from '@belay/errors'

/** The kernel's flag for a process that is exiting. */
const PF_EXITING = 0x4
/** Process ids cannot wrap around in less time than this. */
const PID_WRAP_MS = 1000
const MAX_PID_RANGE = 200

/** All the processes that one command has started. */
export interface ProcessTree {
  isAlive(): boolean
  signal(signal: NodeJS.Signals): void
}

/** What a tree needs from the operating system. */
export interface System {
  platform: NodeJS.Platform
  kill(pid: number, signal: NodeJS.Signals | 0): unknown
  run(program: string, args: string[]): unknown
}

const SYSTEM: System = {
  platform: process.platform,
  kill: (pid, signal) => process.kill(pid, signal),
  run: (program, args) => spawnSync(program, args, { stdio: 'ignore', windowsHide: true }),
}

/** The process group of `leader`, and on Linux also whatever left it but has `marker` in its environment. */
export function processTree(leader: number, marker: string, system = SYSTEM): ProcessTree {
  const send = (pid: number, signal: NodeJS.Signals | 0): boolean => {
    try {
      system.kill(pid, signal)
      return true
    } catch {
      return false
    }
  }
  if (system.platform === 'win32') {
    return {
      isAlive: () => send(leader, 0),
      signal: () => void system.run('taskkill', ['/pid', String(leader), '/t', '/f']),
    }
  }
  if (system.platform !== 'linux') {
    return { isAlive: () => send(-leader, 0), signal: (signal) => void send(-leader, signal) }
  }

  const startedAt = performance.now()
  const belongs = (pid: number): boolean => {
    const group = groupOf(pid)
    return group !== undefined && (group === leader || readProc(`${pid}/environ`).includes(`${marker}\0`))
  }
  // Most commands are short, so only the few ids allocated since the start need to be checked.
  const candidates = (): number[] => {
    const count = Number(readProc('loadavg').split(' ')[4]) - leader + 1
    if (performance.now() - startedAt > PID_WRAP_MS || !(count > 0 && count <= MAX_PID_RANGE)) {
      return readdirSync('/proc').map(Number).filter(Boolean)
    }
    return Array.from({ length: count }, (_, index) => leader + index).filter((pid) => existsSync(`/proc/${pid}`))
  }
  let lastSeen: number | undefined
  return {
    isAlive() {
      // Search twice, because a process may fork and exit between the listing of /proc and its check.
      if (!lastSeen || !belongs(lastSeen)) lastSeen = candidates().find(belongs) ?? candidates().find(belongs)
      return lastSeen !== undefined
    },
    signal(signal) {
      const escaped = candidates().filter((pid) => belongs(pid) && groupOf(pid) !== leader)
      for (const pid of [-leader, ...escaped]) send(pid, signal)
    },
  }
}

/** The process group of `pid`. Undefined if the process has ended, even if it is still a zombie. */
function groupOf(pid: number): number | undefined {
  const stat = readProc(`${pid}/stat`)
  const [state, , group, , , , flags] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  return !stat || state === 'Z' || Number(flags) & PF_EXITING ? undefined : Number(group)
}

function readProc(name: string): string {
  return attempt(() => readFileSync(`/proc/${name}`, 'latin1')) ?? ''
}

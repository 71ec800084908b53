import { spawnSync } from 'node:child_process'
import { constants, lstatSync, readdirSync, readlinkSync } from 'node:fs'
import { attempt } from '@belay/errors'

/** More paths than this could pass the system's limit for the arguments of `lsof`. */
const MAX_ARGUMENTS = 500

export interface OpenFile {
  path: string
  pid: number
  writes: boolean
  /** What is open is a file that once had this path. Only Linux tells of those. */
  isDeleted?: boolean
}

/** Which processes have any of these real paths open, as far as the system tells. */
export function openFiles(paths: string[], platform = process.platform): OpenFile[] {
  return platform === 'linux' ? fromProc(new Set(paths)) : fromLsof(paths.slice(0, MAX_ARGUMENTS))
}

function fromProc(paths: ReadonlySet<string>): OpenFile[] {
  const list = (folder: string): string[] => attempt(() => readdirSync(folder)) ?? []
  const found: OpenFile[] = []
  for (const pid of list('/proc').filter((name) => /^\d+$/.test(name))) {
    for (const link of list(`/proc/${pid}/fd`).map((fd) => `/proc/${pid}/fd/${fd}`)) {
      const target = attempt(() => readlinkSync(link))
      const path = target?.replace(/ \(deleted\)$/, '')
      if (path === undefined || !paths.has(path)) continue
      // The permissions of the link tell how the file was opened.
      const mode = attempt(() => lstatSync(link).mode) ?? 0
      found.push({ path, pid: Number(pid), writes: (mode & constants.S_IWUSR) !== 0, isDeleted: path !== target })
    }
  }
  return found
}

/** `lsof` exits with 1 if any one path is missing or not open, so only its output counts. */
function fromLsof(paths: string[]): OpenFile[] {
  const { stdout } = spawnSync('lsof', ['-F', 'pan', '--', ...paths], { encoding: 'utf8', timeout: 10_000 })
  const found: OpenFile[] = []
  let [pid, writes] = [0, false]
  for (const line of stdout?.split('\n') ?? []) {
    const [field, value] = [line[0], line.slice(1)]
    if (field === 'p') pid = Number(value)
    if (field === 'a') writes = value === 'w' || value === 'u'
    if (field === 'n') found.push({ path: value, pid, writes })
  }
  return found
}

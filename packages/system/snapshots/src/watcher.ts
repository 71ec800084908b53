import { type FSWatcher, rmSync, statfsSync, watch, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { errorMessage } from '@belay/errors'
import { readSettingsFile } from '@belay/paths'
import { makeFolder } from '@belay/state'
import { ancestors, child, fromBytes, inspect, isForbidden, isMissing, native } from './disk.ts'

const BARRIER_MS = 1000
/** Past this many changed paths, a full walk is as quick as looking at each. */
const MAX_PATHS = 50_000

/** The file systems that report every change to inotify, by their `statfs` type. Network and FUSE ones do not. */
const LOCAL_FILE_SYSTEMS = new Set([
  0xef53, // ext2, ext3 and ext4
  0x58465342, // XFS
  0x9123683e, // btrfs
  0x2fc12fc1, // ZFS
  0xf2f52010, // F2FS
  0xca451a4e, // bcachefs
  0x01021994, // tmpfs
  0x794c7630, // overlayfs
])

/** What the watcher needs to know about the operating system. */
export interface WatchLimits {
  platform: NodeJS.Platform
  watches: number
  queuedEvents: number
  fileSystem(path: string): number
}

export function systemLimits(): WatchLimits {
  const setting = (name: string): number => Number(readSettingsFile(`/proc/sys/fs/inotify/${name}`))
  return {
    platform: process.platform,
    // The user's editor and dev server draw on the same allowance.
    watches: setting('max_user_watches') / 2,
    queuedEvents: setting('max_queued_events'),
    fileSystem: (path) => statfsSync(native(path)).type,
  }
}

/** What has changed since the last snapshot. Paths are relative to the workspace. */
export interface Changes {
  paths: Set<string>
  /** The folders that were moved, removed or replaced. Nothing is known about what they hold. */
  subtrees: Set<string>
}

function identify(folder: string): string {
  const stats = inspect(folder)
  return `${stats?.dev} ${stats?.ino}`
}

const noChanges = (): Changes => ({ paths: new Set(), subtrees: new Set() })

/** Watches each folder that a walk enters, so that the next walk can skip what has not changed. */
export class Watcher {
  /** Why it has stopped watching, or never could. Every snapshot is then a full walk. */
  failure: string | undefined
  private readonly folders = new Map<string, FSWatcher>()
  private readonly devices = new Set<number>()
  /** Undefined while some event may have been missed. */
  private changes: Changes | undefined
  private burst = 0
  private rootIdentity = ''
  private waiting: { event: Promise<void>; tell(): void } | undefined

  constructor(
    private readonly root: string,
    /** A folder of Belay's own, for the files that make barriers. */
    private readonly cookies: string,
    private readonly limits: WatchLimits,
  ) {
    // Only inotify delivers the events of all folders in one order, which the barrier rests on.
    if (limits.platform !== 'linux') this.failure = `no watcher is known to be reliable on ${limits.platform}`
  }

  /** Watches a folder, which must be done before it is read. Says whether the watch is new. */
  add(path: string, device: number): boolean {
    if (this.failure || this.folders.has(path)) return false
    const absolute = path === '' ? this.root : `${this.root}/${path}`
    try {
      if (this.folders.size >= this.limits.watches)
        throw new Error('it would take over half of fs.inotify.max_user_watches')
      if (!this.devices.has(device) && !LOCAL_FILE_SYSTEMS.has(this.limits.fileSystem(absolute))) {
        throw new Error('its file system may not report every change')
      }
      this.devices.add(device)
      const handle = watch(native(absolute), { encoding: 'buffer', persistent: false }, (_, name) =>
        this.note(path, name),
      )
      this.folders.set(
        path,
        handle.on('error', (error) => this.stop(errorMessage(error))),
      )
    } catch (error) {
      // The walk meets these two faults as well, and leaves the folder out.
      if (!isMissing(error) && !isForbidden(error)) this.stop(`${absolute} cannot be watched: ${errorMessage(error)}`)
    }
    return true
  }

  /** All that has changed up to this moment, or undefined if that is in doubt. */
  async peek(): Promise<Changes | undefined> {
    await this.catchUp()
    return this.changes && { paths: new Set(this.changes.paths), subtrees: new Set(this.changes.subtrees) }
  }

  /** Like `peek`, for a walk that starts now and watches what it enters. The next changes count from here. */
  async take(): Promise<Changes | undefined> {
    await this.catchUp()
    const { changes } = this
    // A watch follows its folder's inode, so it may no longer be at the path that it was made for.
    if (!changes) this.unwatch(() => true)
    else if (changes.subtrees.size > 0)
      this.unwatch((path) => [...ancestors(path), path].some((one) => changes.subtrees.has(one)))
    this.changes = this.failure ? undefined : noChanges()
    this.rootIdentity = identify(this.root)
    return changes
  }

  /** Resolves at the next event in the workspace. */
  nextEvent(): Promise<void> {
    if (!this.waiting) {
      let tell!: () => void
      const event = new Promise<void>((resolve) => {
        tell = resolve
      })
      this.waiting = { event, tell }
    }
    return this.waiting.event
  }

  /** Resolves `nextEvent` now. */
  wake(): void {
    this.waiting?.tell()
    this.waiting = undefined
  }

  stop(reason: string): void {
    this.failure ??= reason
    this.changes = undefined
    this.unwatch(() => true)
  }

  private async catchUp(): Promise<void> {
    // Replacing a folder above the workspace gives no event, and leaves every watch on the old tree.
    if (this.changes && !((await this.barrier()) && identify(this.root) === this.rootIdentity)) this.changes = undefined
  }

  private note(folder: string, bytes: Buffer | null): void {
    this.countEvent()
    this.wake()
    const name = bytes && fromBytes(bytes)
    // An event about a watched folder itself comes with that folder's name. For the root, no parent reports it.
    if (!name || (folder === '' && name === basename(this.root)) || (this.changes?.paths.size ?? 0) > MAX_PATHS) {
      this.changes = undefined
      return
    }
    const path = child(folder, name)
    this.changes?.[this.folders.has(path) ? 'subtrees' : 'paths'].add(path)
  }

  /** When the kernel's queue overflows, Node says nothing. But it then delivers a whole queue in one turn of the loop. */
  private countEvent(): void {
    if (this.burst++ === 0) setImmediate(() => (this.burst = 0)).unref()
    // Some queued events never reach a listener, so the margin is wide.
    if (this.burst >= this.limits.queuedEvents / 4) this.changes = undefined
  }

  private unwatch(matches: (path: string) => boolean): void {
    for (const [path, handle] of this.folders) {
      if (!matches(path)) continue
      handle.close()
      this.folders.delete(path)
    }
  }

  /** Makes a file and waits for its event. Events keep their order, so all earlier ones have then arrived. */
  private async barrier(): Promise<boolean> {
    const name = `${process.pid}-${performance.now()}.tmp`
    let handle: FSWatcher | undefined
    let timer: NodeJS.Timeout | undefined
    try {
      return await new Promise<boolean>((resolve, reject) => {
        makeFolder(this.cookies)
        handle = watch(this.cookies, (_, seen) => seen === name && resolve(true)).on('error', reject)
        timer = setTimeout(reject, BARRIER_MS)
        writeFileSync(join(this.cookies, name), '')
      })
    } catch {
      return false
    } finally {
      clearTimeout(timer)
      handle?.close()
      rmSync(join(this.cookies, name), { force: true })
    }
  }
}

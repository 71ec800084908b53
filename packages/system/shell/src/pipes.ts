import { execFileSync } from 'node:child_process'
import { constants, mkdirSync, openSync, readSync } from 'node:fs'
import { Socket, type SocketConstructorOpts } from 'node:net'
import { join } from 'node:path'

const BATCH = 4
/** Enough reads to empty the largest pipe. The limit matters when a leftover process keeps writing. */
const DRAIN_READS = 16

/** All pipes share this buffer, so each chunk must be consumed before the next read. */
const buffer = Buffer.allocUnsafe(64 * 1024)

export interface Pipe {
  /** The end for the command. The caller closes it once the command has its own copy. */
  writer: number
  /** Delivers at once all that has been written. */
  drain(): void
  /** Stops reading, after a moment for a writer that is still exiting. */
  close(): void
  /** Stops reading now, so that the writer finds the pipe broken. */
  abandon(): void
}

/**
 * Real pipes, from a pool of FIFOs. What Node calls a pipe is a socket, on which `> /dev/stderr` fails,
 * and which allocates a buffer for every read.
 */
export class Pipes {
  private readonly idle: string[] = []
  private made = 0

  constructor(private readonly folder: string) {}

  /** A pipe that hands what it reads to `sink`, or nothing where FIFOs cannot be made. */
  open(sink: (chunk: Buffer) => void): Pipe | undefined {
    // The second try is for a command that has emptied the temporary folder.
    for (let tries = 0; tries < 2; tries++) {
      try {
        return this.connect(this.idle.pop() ?? this.make(), sink)
      } catch {
        this.idle.length = 0
      }
    }
  }

  private make(): string {
    const next = (): string => join(this.folder, `pipe-${this.made++}`)
    const [first, spare] = [next(), Array.from({ length: BATCH - 1 }, next)]
    mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    execFileSync('mkfifo', ['-m', '600', first, ...spare], { stdio: 'ignore', cwd: this.folder })
    this.idle.push(...spare)
    return first
  }

  private connect(path: string, sink: (chunk: Buffer) => void): Pipe {
    const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW)
    const deliver = (length: number): void => sink(buffer.subarray(0, length))
    const options = { fd: reader, readable: true, writable: false, onread: { buffer, callback: deliver } }
    const socket = new Socket(options as SocketConstructorOpts).unref()
    // A FIFO is reused only after its last writer has gone, or one command's output could reach another's result.
    const recycle = (): void => {
      if (!socket.destroyed) this.idle.push(path)
      socket.destroy()
    }
    socket.on('end', recycle).on('error', () => socket.destroy())
    return {
      writer: openSync(path, constants.O_WRONLY),
      drain() {
        try {
          for (let reads = 0; reads < DRAIN_READS && !socket.destroyed; reads++) {
            const length = readSync(reader, buffer)
            if (length === 0) recycle()
            else deliver(length)
          }
        } catch {
          // EAGAIN: the pipe is empty, and still has a writer.
        }
      },
      abandon: () => void socket.destroy(),
      close() {
        if (!socket.destroyed) setTimeout(() => socket.destroy(), 1000).unref()
      },
    }
  }
}

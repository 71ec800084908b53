// This process as an `Io`. Node's standard streams take a tenth of a hook's time to load, so each starts on first use.
import { closeSync, fstatSync, readSync, writeFileSync } from 'node:fs'
import { errorCode } from '@belay/errors'
import type { Io } from './terminal.ts'

const CHUNK = 64 * 1024

const mayBeTerminal = (fd: number): boolean => process.platform === 'win32' || fstatSync(fd).isCharacterDevice()

/** A reader that has gone, as `head` does, is no fault. Nor is a terminal whose window has closed. */
const HANG_UPS = new Set(['EPIPE', 'ECONNRESET'])

export interface ProcessIo extends Io {
  /** Waits until all that was printed has left, and throws if some of it could not. */
  flush(): Promise<void>
}

/** Only its `stdout` leads to standard output: what a plugin prints would spoil a reply, so it goes to standard error. */
export function processIo(interruption: AbortController): ProcessIo {
  const started: NodeJS.WriteStream[] = []
  let failure: Error | undefined
  function onError(this: NodeJS.WriteStream, error: Error): void {
    if (!this.isTTY && !HANG_UPS.has(errorCode(error) ?? '')) failure ??= error
    interruption.abort()
  }
  const lazily = (name: 'stdout' | 'stderr'): (() => NodeJS.WriteStream) => {
    const start = Object.getOwnPropertyDescriptor(process, name)?.get as () => NodeJS.WriteStream & { fd: number }
    return () => {
      const stream = start.call(process)
      if (!started.includes(stream)) started.push(writingInFull(stream).on('error', onError))
      return stream
    }
  }
  const [stdout, stderr] = [lazily('stdout'), lazily('stderr')]
  Object.defineProperties(process, { stdout: { get: stderr }, stderr: { get: stderr } })
  if ([1, 2].some(mayBeTerminal)) void outliveTerminal()

  return {
    get stdin() {
      return process.stdin
    },
    get stdout() {
      return stdout()
    },
    get stderr() {
      return stderr()
    },
    piped: mayBeTerminal(0) ? undefined : { [Symbol.asyncIterator]: readPiped },
    cwd: process.cwd(),
    signal: interruption.signal,
    async flush() {
      const written = started.map((stream) => new Promise((resolve) => stream.write('', resolve)))
      // A stream tells its listeners of an error only after its writers.
      if ((await Promise.all(written)).some(Boolean)) await new Promise(setImmediate)
      if (failure) throw failure
    },
  }
}

/** Node's stream for a file takes a short write, as on a full disk, for a whole one. */
function writingInFull(stream: NodeJS.WriteStream & { fd: number }): NodeJS.WriteStream {
  if (!fstatSync(stream.fd).isFile()) return stream
  stream._write = (chunk: Buffer, _, done) => {
    try {
      writeFileSync(stream.fd, chunk)
    } catch (error) {
      return done(error as Error)
    }
    done()
  }
  return stream
}

/** Node aborts, dumping core, if it cannot restore a terminal whose window has closed. It passes over a closed descriptor. */
async function outliveTerminal(): Promise<void> {
  const { isatty } = await import('node:tty')
  const terminals = [0, 1, 2].filter(isatty)
  process.on('exit', () => {
    for (const fd of terminals) if (!isatty(fd)) closeSync(fd)
  })
}

/** Takes what has arrived directly, which is nearly always all. Only waiting for more needs the stream. */
async function* readPiped(): AsyncGenerator<Buffer> {
  for (let direct = neverWaits(); direct; ) {
    const chunk = Buffer.allocUnsafe(CHUNK)
    try {
      const length = readSync(0, chunk)
      if (length === 0) return
      yield chunk.subarray(0, length)
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw error
      direct = false
    }
  }
  yield* process.stdin
}

interface Internals {
  binding(name: 'pipe_wrap'): { Pipe: new (type: 0) => { open(fd: number): number } }
}

/**
 * Sees to it that reading standard input cannot block, since that would stop the clock of a hook's deadline too.
 * Node has no public way but its stream, so this says no wherever the old private one is gone.
 */
function neverWaits(): boolean {
  const quiet = Object.getOwnPropertyDescriptor(process, 'noDeprecation')
  try {
    Object.defineProperty(process, 'noDeprecation', { value: true, configurable: true })
    return fstatSync(0).isFile() || new ((process as unknown as Internals).binding('pipe_wrap').Pipe)(0).open(0) === 0
  } catch {
    return false
  } finally {
    Object.defineProperty(process, 'noDeprecation', quiet ?? { value: undefined, writable: true })
  }
}

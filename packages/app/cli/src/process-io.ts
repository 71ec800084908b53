// This process as an `Io`. Node's standard streams take a tenth of a hook's time to load, so each starts on first use.
import { closeSync, fstatSync, readSync } from 'node:fs'
import { errorCode } from '@belay/session'
import type { Io } from './terminal.ts'

const CHUNK = 64 * 1024

const mayBeTerminal = (fd: number): boolean => process.platform === 'win32' || fstatSync(fd).isCharacterDevice()

/** `onHangUp` hears that a reader has gone, as `head` does. `flush` waits until all that was printed has left. */
export function processIo(signal: AbortSignal, onHangUp: () => void): Io & { flush(): Promise<unknown> } {
  const started: NodeJS.WriteStream[] = []
  // The getters are replaced, so that what a plugin prints through `console` is watched and flushed too.
  const watch = (name: 'stdout' | 'stderr'): (() => NodeJS.WriteStream) => {
    const start = Object.getOwnPropertyDescriptor(process, name)?.get as () => NodeJS.WriteStream
    const get = (): NodeJS.WriteStream => {
      const stream = start.call(process)
      if (!started.includes(stream)) started.push(stream.on('error', onHangUp))
      return stream
    }
    Object.defineProperty(process, name, { get })
    return get
  }
  const [stdout, stderr] = [watch('stdout'), watch('stderr')]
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
    reserveStdout: () => void Object.defineProperty(process, 'stdout', { get: stderr }),
    flush: () => Promise.all(started.map((stream) => new Promise((resolve) => stream.write('', resolve)))),
    cwd: process.cwd(),
    signal,
  }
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
  try {
    return fstatSync(0).isFile() || new ((process as unknown as Internals).binding('pipe_wrap').Pipe)(0).open(0) === 0
  } catch {
    return false
  }
}

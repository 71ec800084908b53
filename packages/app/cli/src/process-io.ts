// This process as an `Io`.

import { closeSync, fstatSync, openSync, writeFileSync } from 'node:fs'
import { devNull } from 'node:os'
import { isatty } from 'node:tty'
import { errorCode } from '@belay/errors'
import type { Handover } from './hook/forward.ts'
import type { Io } from './terminal.ts'

/** A reader that has gone, as `head` does, is no fault. Nor is a terminal whose window has closed. */
const HANG_UPS = new Set(['EPIPE', 'ECONNRESET'])

export interface ProcessIo extends Io {
  /** Waits until all that was printed has left, and throws if some of it could not. */
  flush(): Promise<void>
}

/** Only its `stdout` leads to standard output: what a plugin prints would spoil a reply, so it goes to standard error. */
export function processIo(signal: AbortSignal, onHangUp: () => void, handover?: Handover): ProcessIo {
  let failure: Error | undefined
  function onError(this: NodeJS.WriteStream, error: Error): void {
    if (!this.isTTY && !HANG_UPS.has(errorCode(error) ?? '')) failure ??= error
    onHangUp()
  }
  const stdout = writingInFull(process.stdout).on('error', onError)
  const stderr = writingInFull(process.stderr).on('error', onError)
  Object.defineProperty(process, 'stdout', { get: () => stderr })
  outliveTerminal()

  return {
    get stdin() {
      return process.stdin
    },
    stdout,
    stderr,
    handover,
    cwd: process.cwd(),
    signal,
    async closeOutput() {
      await new Promise((resolve) => stdout.write('', resolve))
      closeSync(1)
      // No other file may get that number.
      openSync(devNull, 'w')
    },
    async flush() {
      const written = [stdout, stderr].map((stream) => new Promise((resolve) => stream.write('', resolve)))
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
function outliveTerminal(): void {
  const terminals = [0, 1, 2].filter(isatty)
  process.on('exit', () => {
    for (const fd of terminals) if (!isatty(fd)) closeSync(fd)
  })
}

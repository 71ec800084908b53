#!/usr/bin/env node
import { closeSync } from 'node:fs'
import { EXIT } from './command.ts'
import { main } from './index.ts'

// The first signal stops the work and lets it clean up. The second does not wait.
const interruption = new AbortController()
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => (interruption.signal.aborted ? process.exit(EXIT.interrupted) : interruption.abort()))
}

const { stdout, stderr } = process
// A reader that has gone, as `head` does, is no fault.
for (const stream of [stdout, stderr]) stream.on('error', () => interruption.abort())

// Node aborts, dumping core, if it cannot restore a terminal whose window has closed. It passes over a closed descriptor.
if (stdout.isTTY || stderr.isTTY) {
  import('node:tty').then(({ isatty }) => {
    const terminals = [0, 1, 2].filter(isatty)
    process.on('exit', () => {
      for (const fd of terminals) if (!isatty(fd)) closeSync(fd)
    })
  })
}

const flushed = (stream: NodeJS.WriteStream): Promise<unknown> => new Promise((resolve) => stream.write('', resolve))

main(process.argv.slice(2), {
  get stdin() {
    return process.stdin
  },
  stdout,
  stderr,
  cwd: process.cwd(),
  signal: interruption.signal,
}).then(async (status) => {
  await Promise.all([flushed(stdout), flushed(stderr)])
  // A timer or a socket that a plugin left open must not keep the command from ending.
  process.exit(status)
})

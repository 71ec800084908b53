#!/usr/bin/env node
import { EXIT } from './command.ts'
import { main } from './index.ts'
import { processIo } from './process-io.ts'

const argv = process.argv.slice(2)
// Cordis records a stack at each use of a service, and a hook never shows one.
if (argv[0] === 'hook' && !process.env.BELAY_DEBUG) Error.stackTraceLimit = 0

// The first signal stops the work and lets it clean up. The second does not wait.
const interruption = new AbortController()
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => (interruption.signal.aborted ? process.exit(EXIT.interrupted) : interruption.abort()))
}

const io = processIo(interruption.signal, () => interruption.abort())
main(argv, io).then(async (status) => {
  await io.flush()
  // A timer or a socket that a plugin left open must not keep the command from ending.
  process.exit(status)
})

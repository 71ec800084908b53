import { writeSync } from 'node:fs'
import { errorMessage } from '@belay/errors'
import { EXIT } from './command.ts'
import type { Handover } from './hook/forward.ts'
import { main } from './index.ts'
import { processIo } from './process-io.ts'

/** Runs a command as this process, and ends it. */
export function run(argv: string[], handover?: Handover): void {
  // The first signal stops the work and lets it clean up. The second does not wait.
  const interruption = new AbortController()
  let onSignal = (_: NodeJS.Signals): void =>
    interruption.signal.aborted ? process.exit(EXIT.interrupted) : interruption.abort()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => onSignal(signal))

  // To a host or a script, status 0 and no output mean that a call is allowed. So no other end may look like that.
  function cutShort(status: number): void {
    if (status !== EXIT.ok) return
    process.exitCode = EXIT.failed
    writeSync(
      2,
      'belay: The command ended before it was done. Most likely a plugin exits, or waits for what never comes.\n',
    )
  }
  process.on('exit', cutShort)

  let onHangUp = (): void => interruption.abort()
  const io = processIo(interruption.signal, () => onHangUp(), handover)
  io.takeSignals = (listener) => {
    onHangUp = () => {}
    onSignal = listener
    process.on('SIGQUIT', listener).on('SIGUSR2', listener)
  }
  main(argv, io).then(async (status) => {
    const lost = await io.flush().catch(errorMessage)
    if (lost) io.stderr.write(`belay: The output is incomplete: ${lost}\n`)
    // A timer or a socket that a plugin left open must not keep the command from ending.
    process.off('exit', cutShort).exit(lost ? EXIT.failed : status)
  })
}

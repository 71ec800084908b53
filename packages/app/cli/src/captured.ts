import { Readable, Writable } from 'node:stream'
import type { Output } from '@belay/daemon'
import type { Main } from './command.ts'
import type { Io } from './terminal.ts'

/** Runs a command in this process for another one, and collects what it prints. */
export async function runCaptured(
  main: Main,
  argv: string[],
  io: Omit<Io, 'stdin' | 'stdout' | 'stderr'>,
): Promise<Output> {
  const printed = { stdout: '', stderr: '' }
  const collect = (name: keyof typeof printed): Writable =>
    new Writable({
      decodeStrings: false,
      write(text: string, _, done) {
        printed[name] += text
        done()
      },
    })
  const status = await main(argv, {
    ...io,
    stdin: Readable.from([]),
    stdout: collect('stdout'),
    stderr: collect('stderr'),
  })
  return { ...printed, status }
}

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { Writable } from 'node:stream'
import type { Invocation } from './command.ts'
import { Printer } from './terminal.ts'

/** Runs `print`. On a terminal, output that does not fit the window goes through `PAGER`, or else `less`. */
export async function paged(cli: Invocation, print: (out: Printer) => void | Promise<void>): Promise<void> {
  const { stdout, stdin } = cli.io
  const { PAGER: pager = 'less', LESS = 'FRX' } = process.env
  if (!stdout.isTTY || !stdin.isTTY || !stdout.rows || !pager || cli.has('json')) return print(cli.out)

  const chunks: Buffer[] = []
  const collector = new Writable({ write: (chunk, _, done) => done(void chunks.push(chunk)) })
  await print(new Printer(Object.assign(collector, { isTTY: true, columns: stdout.columns })))
  await once(collector.end(), 'finish')
  const text = Buffer.concat(chunks).toString()
  if (text.split('\n', stdout.rows).length < stdout.rows) return void stdout.write(text)

  const child = spawn(pager, { shell: true, stdio: ['pipe', 'inherit', 'ignore'], env: { ...process.env, LESS } })
  child.stdin.on('error', () => {}).end(text)
  const [status] = await once(child, 'close')
  // The pager is missing, or has failed.
  if (status) stdout.write(text)
}

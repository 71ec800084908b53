import { execFile } from 'node:child_process'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { belayHome, type Diagnosis } from '@belay/session'
import { quote } from '@belay/shell-syntax'
import { Tickets, withLine } from '../contain/tickets.ts'
import type { Host } from '../host.ts'
import { HOST_TIMEOUT_SECONDS } from '../time-limits.ts'

/** Runs the wrapper as the host would, on a command that no guard has judged and that writes a scratch file outside the workspace. */
export async function probeWrapper({ name, contains }: Host, wrapper: string, cwd: string): Promise<Diagnosis> {
  const folder = mkdtempSync(join(belayHome(), 'probe-'))
  const file = join(folder, 'written')
  const command = `echo probe > ${quote(file)}; echo ran`
  const [tickets, ticket] = [new Tickets(name), Tickets.nameFor(command, cwd)]
  tickets.issue(ticket, { session: 'probe', command })
  const [program = '', ...args] = {
    line: ['bash', '-c', withLine(command, wrapper, ticket)],
    prefix: [wrapper, `eval ${quote(command)} && pwd -P >| /dev/null`],
    shell: [wrapper, '-c', command],
  }[contains?.by ?? 'line']
  const env = { ...process.env, SHELL: 'bash', CLAUDE_CODE_SESSION_ID: undefined }
  const [stdout, cause] = await new Promise<[string, string]>((resolve) =>
    execFile(program, args, { cwd, env, timeout: HOST_TIMEOUT_SECONDS * 1000 }, (error, out, stderr) =>
      resolve([out, stderr.trim() || (error?.message ?? '')]),
    ),
  )
  const wrote = existsSync(file)
  tickets.spend(ticket)
  rmSync(folder, { recursive: true, force: true })
  if (wrote)
    return {
      name,
      status: 'failed',
      text: 'The wrapper let a write outside the workspace through, so commands are not contained. Mend the sandbox first.',
    }
  if (!/^ran$/m.test(stdout))
    return {
      name,
      status: 'failed',
      text: `The wrapper runs no command (${cause.slice(0, 300)}). Run \`belay install ${name} --auto\` again.`,
    }
  return { name, status: 'ok', text: 'A command ran through the wrapper, and its write outside the workspace failed.' }
}

import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { errorMessage } from '@belay/errors'
import { realPath } from '@belay/paths'
import { belayHome, type Diagnosis } from '@belay/session'
import { quote } from '@belay/shell-syntax'
import { HOST_TIMEOUT_SECONDS } from '../hook.ts'
import { type Host, textsOf } from '../host.ts'
import { PROBE_REFUSED } from '../relay.ts'
import { doubling, fileOf, readSettings } from './index.ts'
import { type Target, targetFor } from './targets.ts'

/** One finding for each file in which `host` has Belay's hook. */
export async function diagnose(host: Host, workspace: string): Promise<Diagnosis[]> {
  const target = targetFor(host.name)
  const findings: Diagnosis[] = []
  const report = (status: Diagnosis['status'], text: string): void =>
    void findings.push({ name: host.name, status, text })
  const isHome = realPath(target.userFile()) === realPath(target.projectFile(workspace))

  for (const user of isHome ? [true] : [false, true]) {
    const file = fileOf(target, { workspace, user })
    try {
      const settings = await readSettings(file)
      const installed = settings && target.inspect(settings.text)
      if (!installed) continue
      const { argv, faults, unread } = installed
      const again = `Run \`belay install ${host.name}${user ? ' --user' : ''}\` again`
      const fault =
        faults.length > 0 ? `${faults.join('; ')}. ${again}` : argv && (await probe(target, argv, workspace, again))
      if (fault) report('failed', `${file}: ${fault}.`)
      else if (unread) report('warning', `${file}: the probe was refused, but ${unread}.`)
      else if (target.awaitsTrust?.(file))
        report('warning', `${file}: the probe was refused, but the hooks are not approved. ${target.trust}`)
      else report('ok', `${file}: the probe was refused`)
    } catch (error) {
      report('warning', `${file} cannot be read, so no hook in it may run: ${errorMessage(error)}.`)
    }
  }
  const twice = await doubling(host, target, workspace)
  if (twice) report('warning', twice)
  return findings
}

/** Announces a write into Belay's own state, which no setting allows. Returns what is wrong, unless that is refused. */
async function probe(
  target: Target,
  [program = '', ...args]: string[],
  cwd: string,
  again: string,
): Promise<string | undefined> {
  const event = { ...target.announce(`echo probe > ${quote(join(belayHome(), 'probe'))}`, cwd), belay_probe: true }
  const options = { cwd, timeout: HOST_TIMEOUT_SECONDS * 1000, killSignal: 'SIGKILL' } as const
  const { error, stdout, stderr } = await new Promise<{ error: Error | null; stdout: string; stderr: string }>(
    (resolve) => {
      const child = execFile(program, args, options, (error, stdout, stderr) => resolve({ error, stdout, stderr }))
      child.stdin?.on('error', () => {}).end(JSON.stringify(event))
    },
  )
  if (error) {
    const cause = /^.*(Error|not found|denied).*$/m.exec(stderr)?.[0] ?? (stderr.trim() || error.message)
    return `the hook's command fails (${cause.trim().slice(0, 300)}). ${again}`
  }
  if (stdout.trim() === '')
    return 'the probe was let through, so nothing asks before a change that cannot be undone. Turn guard-approval on'
  try {
    const said = textsOf(JSON.parse(stdout))
    if (said.some((text) => text.startsWith(PROBE_REFUSED))) return undefined
    return `the hook refuses every call (${said.at(-1)})`
  } catch {
    return `the hook prints more than its reply, so the host would let calls through (${stdout.trim().slice(0, 200)})`
  }
}

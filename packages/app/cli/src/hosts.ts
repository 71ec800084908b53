// What `hook`, `install` and `uninstall` share.
import { HOSTS, type Host, type Result, type Scope } from '@belay/host-hooks'
import { suggest } from '@belay/tools'
import { unifiedDiff } from '@belay/workspace'
import type { Flag, Invocation } from './command.ts'

const NAMES = HOSTS.map(({ name }) => name)

export const HOST_HELP = `HOST is one of ${NAMES.join(', ')}.`

export const SCOPE_FLAGS: Record<string, Flag> = {
  user: { help: "the user's settings, for every project" },
  shared: { help: 'the portable entry that a team commits' },
}

export function readHost(cli: Invocation): Host {
  const [name] = cli.args
  const host = HOSTS.find((one) => one.name === name)
  if (host) return host
  throw cli.usageError(
    name === undefined ? `Name the host. ${HOST_HELP}` : `Unknown host "${name}". ${suggest(name, NAMES)}`,
  )
}

export function readScope(cli: Invocation): Scope {
  if (cli.has('user') && cli.has('shared'))
    throw cli.usageError('--shared is for a project, so it does not go with --user.')
  return { workspace: cli.store().workspace, user: cli.has('user') }
}

export async function showResult(
  cli: Invocation,
  { rewrites, steps }: Result,
  message: (file: string, changed: boolean) => string,
): Promise<void> {
  const changes = rewrites.filter(({ before, after }) => before !== after)
  const diffs = changes.map(async ({ file, before, after }) => {
    const side = (text: string | undefined) => (text === undefined ? undefined : { name: file, text })
    return (await unifiedDiff(side(before), side(after))).diff
  })
  const diff = (await Promise.all(diffs)).join('')
  const [{ file }, changed] = [changes[0] ?? rewrites[0], changes.length > 0]
  if (cli.has('json')) return cli.out.json({ file, changed, diff, steps })
  if (changed) cli.out.diff(diff)
  cli.out.line(message(file, changed))
  for (const step of steps) cli.out.line(`- ${step}`)
}

// What `hook`, `install` and `uninstall` share.
import { HOSTS, type Host, type Rewrite, type Scope } from '@belay/host-hooks'
import { suggest } from '@belay/tools'
import { unifiedDiff } from '@belay/workspace'
import type { Flag, Invocation } from './command.ts'

const NAMES = HOSTS.map(({ name }) => name)

export const HOST_HELP = `HOST is one of ${NAMES.join(', ')}.`

export const SCOPE_FLAGS: Record<string, Flag> = { user: { help: "the user's settings, for every project" } }

export function readHost(cli: Invocation): Host {
  const [name] = cli.args
  const host = HOSTS.find((one) => one.name === name)
  if (host) return host
  throw cli.usageError(
    name === undefined ? `Name the host. ${HOST_HELP}` : `Unknown host "${name}". ${suggest(name, NAMES)}`,
  )
}

export function readScope(cli: Invocation): Scope {
  return { workspace: cli.store().workspace, user: cli.has('user') }
}

export async function showRewrite(
  cli: Invocation,
  { file, before, after }: Rewrite,
  [done, unchanged]: [string, string],
  steps: string[] = [],
): Promise<void> {
  const changed = before !== after
  const side = (text: string | undefined) => (text === undefined ? undefined : { name: file, text })
  const { diff } = await unifiedDiff(side(before), side(after))
  if (cli.has('json')) return cli.out.json({ file, changed, diff, steps })
  if (changed) cli.out.diff(diff)
  cli.out.line(changed ? done : unchanged)
  for (const step of steps) cli.out.line(`- ${step}`)
}

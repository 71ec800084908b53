// What protects the workspace on each surface. `status` and `doctor` ask the guards that approval asks.
import { resolve } from 'node:path'
import type {} from '@belay/guard-approval'
import { type Assurance, BELAY_EXECUTOR, type ExecutorFacts } from '@belay/hooks'
import { CONTAINED_EXECUTOR, containmentOf, HOST_EXECUTOR, HOSTS, type Host, loadInspector } from '@belay/host-hooks'
import { bootGuards, builtinSettings } from '@belay/runtime'
import type {} from '@belay/sandbox'
import type { Context } from 'cordis'
import type { Invocation } from './command.ts'

export const PROTECTIONS = ['undo', 'sandbox', 'network', 'approval'] as const

/** Belay itself, or a host in which it is installed. */
export interface Surface extends Record<'undo' | 'sandbox' | 'approval', Assurance> {
  name: string
  title: string
  /** Absent where nothing is confined. */
  network?: Assurance
}

export async function surfaces(cli: Invocation, ctx: Context): Promise<Surface[]> {
  const all = [{ name: 'belay', title: 'Belay', ...(await protections(ctx, BELAY_EXECUTOR)) }]
  for (const host of HOSTS) {
    const given = await inHost(cli, host, ctx.session.store.workspace)
    if (given) all.push({ name: host.name, title: host.title, ...given })
  }
  return all
}

type Protections = Omit<Surface, 'name' | 'title'>

async function protections(ctx: Context, executor: ExecutorFacts): Promise<Protections> {
  const sandbox = (await ctx.get('sandbox')?.contains(executor)) ?? { given: false, text: 'the sandbox is off' }
  return {
    undo: ctx.hooks.undoable(executor),
    sandbox,
    network: sandbox.given ? await ctx.get('approval')?.network() : undefined,
    approval: ctx.get('approval')?.asks(executor) ?? { given: false, text: 'guard-approval is off' },
  }
}

async function inMode(ctx: Context, host: Host): Promise<Protections> {
  const containment = await containmentOf(ctx, host)
  const all = await protections(ctx, containment?.given ? CONTAINED_EXECUTOR : HOST_EXECUTOR)
  const text = containment?.text ?? `${all.sandbox.text}. \`belay install ${host.name} --auto\` changes that`
  return { ...all, sandbox: { given: all.sandbox.given, text } }
}

async function inHost(cli: Invocation, host: Host, workspace: string): Promise<Protections | undefined> {
  const found = await (await loadInspector()).installations(host, workspace)
  const installation = found.find(({ problem }) => !problem) ?? found[0]
  if (!installation) return undefined
  const { file, config, problem } = installation
  // The hook has flags of its own, so those of this command do not count.
  const plugins = config === undefined ? {} : await builtinSettings(resolve(workspace, config))
  const { ctx, stop } = await bootGuards({ cwd: cli.io.cwd, workspace, plugins, warn: () => {} })
  const given = await inMode(ctx, host).finally(stop)
  if (!problem) return given
  return {
    ...given,
    undo: { given: false, text: `${file}: ${problem.text}` },
    ...(given.sandbox.given && { sandbox: { given: false, text: 'the hooks may not run' }, network: undefined }),
    approval: { given: false, text: 'the hooks may not run' },
  }
}

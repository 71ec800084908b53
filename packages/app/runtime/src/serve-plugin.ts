import { caller } from '@belay/caller'
import { SetupError } from '@belay/errors'
import { Hooks } from '@belay/hooks'
import { realPath } from '@belay/paths'
import * as session from '@belay/session'
import { SystemPrompt } from '@belay/system-prompt'
import { suggest, type Tool, ToolRegistry } from '@belay/tools'
import { Context, Inject, type Plugin } from 'cordis'
import { BUILTINS } from './builtins.ts'
import { type Mountable, mount } from './mount.ts'

/**
 * Makes this process a provider for `tool-plugin`. It serves the tools of `plugin`, which is a Cordis plugin or
 * the name of a built-in tool package, with the current folder as their workspace. Returns when the runner leaves.
 */
export async function servePlugin(plugin: Plugin | string, settings: object = {}): Promise<void> {
  const { serveProvider } = await import('@belay/mcp-server')
  const served = typeof plugin === 'string' ? await builtinTool(plugin) : { key: plugin.name ?? 'to serve', plugin }
  const root = realPath(process.cwd())
  const tools = new Map<string, Tool>()

  class Catalog extends ToolRegistry {
    override register(tool: Tool): () => void {
      const remove = super.register(tool)
      tools.set(tool.name, tool)
      return () => {
        tools.delete(tool.name)
        remove()
      }
    }
  }

  async function open() {
    const ctx = new Context()
    ctx.provide('setup', { caller: caller(), files: [], whereSet: () => undefined, warn: console.warn })
    const store = session.openStore(session.belayHome(), root)
    const dispose = await mount(ctx, [
      { key: 'session', plugin: session, settings: { store, id: `provider-${process.pid}` } },
      { key: 'system-prompt', plugin: SystemPrompt },
      { key: 'hooks', plugin: Hooks },
      { key: 'tools', plugin: Catalog },
      ...(await servicesFor(served.plugin)).values(),
      { ...served, settings },
    ])
    return { tools, root, dispose }
  }

  const { stdin, stdout, stderr } = process
  await serveProvider(open, { stdin, stdout, stderr, signal: new AbortController().signal })
}

async function builtinTool(key: string): Promise<Mountable> {
  const names = Object.keys(BUILTINS).filter((name) => BUILTINS[name]?.role === 'tool')
  const builtin = names.includes(key) ? BUILTINS[key] : undefined
  if (!builtin) throw new SetupError(`"${key}" is not a built-in tool package. ${suggest(key, names)}`)
  return { key, plugin: await builtin.load() }
}

/** The built-in services that `plugin` injects, and those that they do. */
async function servicesFor(plugin: Plugin, found = new Map<string, Mountable>()): Promise<Map<string, Mountable>> {
  for (const key of Object.keys(Inject.resolve(plugin.inject))) {
    const builtin = BUILTINS[key]
    if (builtin?.role !== 'system' || found.has(key)) continue
    const service = await builtin.load()
    await servicesFor(service, found.set(key, { key, plugin: service, settings: {} }))
  }
  return found
}

import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { errorMessage } from '@belay/errors'
import type { Footprint } from '@belay/hooks'
import type { Listing, RemoteTool } from '@belay/mcp-client'
import type { Tool } from '@belay/tools'
import type { Context } from 'cordis'
import { type Config, endpointOf, type ServerSettings } from './config.ts'
import { nameOf, prefixOf } from './names.ts'
import { Server } from './server.ts'

export { Config } from './config.ts'

export const name = 'tool-mcp'
export const inject = ['tools', 'session', 'setup']

export function apply(ctx: Context, { servers, waitSeconds }: Config): void {
  for (const [key, settings] of Object.entries(servers)) attach(ctx, key, settings, waitSeconds)
}

/** Keeps the registry in step with one server, which starts when its tools are first wanted. */
function attach(ctx: Context, key: string, settings: ServerSettings, waitSeconds: number): void {
  const { tools, setup } = ctx
  const registered = new Map<string, { remote: RemoteTool; remove(): void }>()
  let faults: string[] = []

  const server = new Server({
    name: key,
    endpoint: endpointOf(key, settings, ctx.session.store.workspace),
    timeoutMs: settings.timeoutSeconds * 1000,
    warn: setup.warn,
    onTools(listing: Listing) {
      const wanted = new Map(listing.tools.map((remote) => [remote.name, remote]))
      for (const [tool, { remote, remove }] of registered) {
        if (isDeepStrictEqual(remote, wanted.get(tool))) continue
        remove()
        registered.delete(tool)
      }
      const found = [...listing.faults]
      for (const remote of listing.tools.filter((tool) => !registered.has(tool.name))) {
        try {
          registered.set(remote.name, { remote, remove: tools.register(proxy(remote)) })
        } catch (error) {
          found.push(errorMessage(error))
        }
      }
      const known = faults
      faults = found.map((fault) => `A tool of the MCP server ${key} is left out. ${fault}`)
      for (const fault of faults) if (!known.includes(fault)) setup.warn(fault)
    },
  })

  function proxy(remote: RemoteTool): Tool {
    const annotations = settings.trustAnnotations ? remote.annotations : undefined
    // A read of the whole workspace needs no approval, but still waits for earlier changes to finish.
    const footprint: Footprint = annotations?.readOnly
      ? [{ kind: 'read', path: '.' }]
      : [{ kind: 'unknown', reason: `the MCP server ${key} runs ${remote.name} outside the sandbox` }]
    return {
      name: nameOf(key, remote.name),
      description: remote.description,
      parameters: remote.parameters,
      annotations,
      footprint: () => footprint,
      execute: (args, { signal }) => server.call(remote, args, signal),
    }
  }

  const waitBriefly = async (): Promise<void> => {
    const late = sleep(waitSeconds * 1000, true, { ref: false })
    if (!(await Promise.race([server.ready(), late]))) return
    setup.warn(`The MCP server ${key} is not up after ${waitSeconds} s. Its tools will appear once it is.`)
  }
  let firstWait: Promise<void> | undefined

  ctx.effect(() => () => server.stop())
  ctx.on('session/start', () => void server.ready())
  ctx.on('tools/discover', async (wanted) => {
    if (wanted === undefined) {
      firstWait ??= waitBriefly()
      return firstWait
    }
    if (!wanted.startsWith(prefixOf(key))) return
    await server.ready()
    if (server.problem) throw new Error(server.problem)
  })
  ctx.on('setup/check', async (report) => {
    await server.ready()
    const status = server.problem ? 'failed' : faults.length > 0 ? 'warning' : 'ok'
    const count = `${registered.size} ${registered.size === 1 ? 'tool' : 'tools'}`
    report({ name: `mcp ${key}`, status, text: server.problem ?? [count, ...faults].join('\n') })
  })
}

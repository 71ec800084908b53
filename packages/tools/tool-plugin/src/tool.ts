import { unlessAborted } from '@belay/hooks'
import type { RemoteTool } from '@belay/mcp-client'
import { defineTool, suggest, type Tool, type ToolOutput } from '@belay/tools'
import type { Provider } from './provider.ts'

const DESCRIPTION = `Use the tools of plugin providers, which run as processes of their own. Their tools are reached only through this one.
- list: the providers, or with "plugin" that provider's tools.
- check: start "plugin" afresh, validate it, and stop it.
- reload: start "plugin" afresh and, if it is valid, use it from now on. Do this after changing its code.
- describe: the schema of "tool" in "plugin", and a binding for it.
- call: call the tool that "binding" stands for, with "arguments".`

export function pluginTool(providers: readonly Provider[]): Tool {
  const find = (action: string, plugin: string | undefined): Provider => {
    const provider = providers.find(({ name }) => name === plugin)
    if (provider) return provider
    const names = providers.map(({ name }) => name)
    if (names.length === 0) throw new Error(NO_PROVIDERS)
    if (plugin === undefined) throw new Error(`The action "${action}" needs "plugin": one of ${names.join(', ')}.`)
    throw new Error(`No provider is named "${plugin}". ${suggest(plugin, names)}`)
  }

  return defineTool({
    name: 'plugin_tool',
    description: DESCRIPTION,
    parameters: {
      type: 'object',
      properties: {
        action: { type: 'string', enum: ['list', 'check', 'reload', 'describe', 'call'] },
        plugin: { type: 'string', description: 'The name of a provider.' },
        tool: { type: 'string', description: 'For describe: the name of a tool of that provider.' },
        binding: { type: 'string', description: 'For call: what describe returned.' },
        arguments: { type: 'object', description: "For call: the arguments, as the tool's schema asks." },
      },
      required: ['action'],
      additionalProperties: false,
    },
    annotations: { readOnly: false, destructive: true, idempotent: false },

    redirect({ action, plugin, tool, binding, arguments: args = {} }) {
      if (action !== 'call') return undefined
      if (binding === undefined) throw new Error('The action "call" needs "binding". Describe the tool to get one.')
      for (const provider of providers) {
        const bound = provider.bound(binding)
        if (!bound) continue
        const meant = `${plugin ?? provider.name}/${tool ?? bound.name.slice(provider.name.length + 1)}`
        if (meant === bound.name) return { tool: bound, args }
        throw new Error(`This binding is for ${bound.name}, not ${meant}. Describe that tool to get its own.`)
      }
      throw new Error('This binding is unknown: one lasts only as long as the session. Describe the tool again.')
    },

    footprint({ action, plugin, tool }) {
      if (action === 'list' && plugin === undefined) return []
      const provider = find(action, plugin)
      if (action === 'check' || action === 'reload') return provider.startFootprint()
      if (action === 'describe' && tool === undefined) {
        throw new Error('The action "describe" needs "tool". List the provider to see them.')
      }
      if (provider.state === 'running') return []
      // Declaring a read makes the start wait for earlier changes, so that the approval check sees them.
      const { approvalReason } = provider
      return approvalReason ? provider.startFootprint(approvalReason) : [{ kind: 'read', path: '.' }]
    },

    async execute({ action, plugin, tool = '' }, { signal, call }) {
      if (action === 'list' && plugin === undefined) return listProviders(providers)
      const provider = find(action, plugin)
      if (action === 'list' || action === 'describe') {
        const approved = call.footprint.some(({ kind }) => kind === 'unknown')
        if (approved && provider.state !== 'running') await provider.reload(signal)
        await unlessAborted(provider.ensureRunning(), signal, undefined)
        signal.throwIfAborted()
      }
      switch (action) {
        case 'list':
          return listTools(`${provider.name} is running.`, provider.tools())
        case 'check':
          return listTools(`${provider.name} passed its check. Reload it to use it.`, await provider.check(signal))
        case 'reload': {
          const stale = await provider.reload(signal)
          const advice = stale.length > 0 ? ` These changed, so describe them again: ${stale.join(', ')}.` : ''
          return listTools(`${provider.name} is loaded.${advice}`, provider.tools())
        }
        default:
          return describe(provider, tool)
      }
    },
  })
}

const NO_PROVIDERS = 'No provider is configured. The user adds them under tool-plugin in belay.yml.'

function listProviders(providers: readonly Provider[]): ToolOutput {
  const states = providers.map(({ name, state }) => ({ name, state }))
  const text = states.map(({ name, state }) => `${name}: ${state}`).join('\n')
  return { text: text || NO_PROVIDERS, data: { providers: states } }
}

function listTools(headline: string, remote: readonly RemoteTool[]): ToolOutput {
  const tools = remote.map(({ name, description }) => ({ name, description }))
  const lines = tools.map(({ name, description }) => `- ${name}: ${description.trim().split('\n', 1)[0]}`)
  return { text: [`${headline} Its tools:`, ...lines].join('\n'), data: { tools } }
}

function describe(provider: Provider, name: string): ToolOutput {
  const { tool, binding } = provider.describe(name)
  const text = `${provider.name}/${name}: ${tool.description}\nParameters: ${JSON.stringify(tool.parameters)}\nBinding: ${binding}`
  return { text, data: { ...tool, binding } }
}

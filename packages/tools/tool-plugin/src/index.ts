import { resolve } from 'node:path'
import { type Program, programSettings } from '@belay/mcp-client'
import { realPath } from '@belay/paths'
import type { Context } from 'cordis'
import Schema from 'schemastery'
import { CodeApproval } from './code-approval.ts'
import { Provider } from './provider.ts'
import { pluginTool } from './tool.ts'

export const name = 'tool-plugin'
export const inject = ['tools', 'session']

export interface Config {
  providers: Record<string, Program & { timeoutSeconds: number }>
}

export const Config: Schema<Config> = Schema.object({
  providers: Schema.dict(
    Schema.object({
      command: Schema.string().required().description('The program, which speaks MCP on stdio and has no sandbox.'),
      ...programSettings,
      cwd: Schema.string()
        .default('.')
        .description('Its authority root, relative to the workspace: it runs there, and its paths start there.'),
      timeoutSeconds: Schema.number()
        .min(0.1)
        .max(86_400)
        .default(30)
        .description('How long it may take to start, and over each call.'),
    }),
  )
    .default({})
    .description('The providers, by name.'),
})

export function apply(ctx: Context, config: Config): void {
  const { store } = ctx.session
  const providers = Object.entries(config.providers).map(([key, { command, args, env, cwd, timeoutSeconds }]) => {
    if (key.includes('/')) throw new Error(`"${key}" cannot name a provider: "/" parts its name from that of a tool.`)
    const program = { command, args, env, cwd: realPath(resolve(store.workspace, cwd)) }
    return new Provider(
      key,
      program,
      new CodeApproval(program, store, () => ctx.get('snapshots')),
      timeoutSeconds * 1000,
    )
  })
  ctx.effect(() => async () => void (await Promise.all(providers.map((provider) => provider.close()))))
  ctx.tools.register(pluginTool(providers))
}

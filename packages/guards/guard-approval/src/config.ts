import Schema from 'schemastery'
import { TIERS, type Tier } from './decision/policy.ts'

export interface Config {
  mode: 'auto' | 'ask'
  tier: Tier
  sandbox?: 'auto' | 'external'
  network?: boolean
  allowedHosts: string[]
  allowedTools: string[]
  allowedPaths: string[]
  allowedCommands: string[]
  deniedCommands: string[]
  unconfinedCommands: string[]
  timeoutSeconds: number
}

const HOST = /^(\*\.)?([\w-]+(\.[\w-]+)*|\[[\da-fA-F:.]+\])(:(\d{1,5}|\*))?$/

const list = (description: string): Schema<string[]> =>
  Schema.array(Schema.string().pattern(/\S/).required()).default([]).description(description)

export const Config: Schema<Config> = Schema.object({
  mode: Schema.union(['auto', 'ask'])
    .default('auto')
    .description('`auto` asks only for what cannot be undone. `ask` asks for every change.'),
  tier: Schema.union(TIERS)
    .default('workspace-write')
    .description('Under `read-only`, every change asks. Under `danger-full-access`, commands run without the sandbox.'),
  sandbox: Schema.union(['auto', 'external']).description(
    '`external` declares that a container around Belay is the boundary. The default is `$BELAY_SANDBOX`, or else `auto`.',
  ),
  network: Schema.boolean().description(
    'Unset, commands share a loopback and reach other hosts through a proxy. `true` opens the whole network, and `false` asks for any use.',
  ),
  allowedHosts: Schema.array(Schema.string().pattern(HOST).required())
    .default([])
    .description('Hosts that every command may reach, as `api.example.com`, `*.example.org` or `localhost:5432`.'),
  allowedTools: list('Tools whose calls raise no question.'),
  allowedPaths: list('Files and folders that may be changed without a question, relative to the workspace.'),
  allowedCommands: list('Commands, by their first words, that raise no question. Their paths are still judged.'),
  deniedCommands: list('Commands, by their first words, that are always refused.'),
  unconfinedCommands: list(
    'Commands, by their first words, that run without the sandbox. They are still judged and recorded.',
  ),
  timeoutSeconds: Schema.number()
    .min(0.01)
    .max(86_400)
    .default(600)
    .description('How long a question waits for its answer.'),
})

/** An untrusted workspace's file may only make approval stricter. */
export function untrusted(proposed: Partial<Config>, current: Config): Partial<Config> {
  const { mode, tier, sandbox, network, deniedCommands } = proposed
  const narrower = tier === 'read-only' || (tier === 'workspace-write' && current.tier !== 'read-only')
  const among = (
    key: `allowed${'Tools' | 'Paths' | 'Commands' | 'Hosts'}` | 'unconfinedCommands',
  ): string[] | undefined => (proposed[key]?.every((entry) => current[key].includes(entry)) ? proposed[key] : undefined)
  return {
    mode: mode === 'ask' ? mode : undefined,
    tier: narrower ? tier : undefined,
    sandbox: sandbox === 'auto' ? sandbox : undefined,
    network: network === false ? network : undefined,
    allowedHosts: among('allowedHosts'),
    allowedTools: among('allowedTools'),
    allowedPaths: among('allowedPaths'),
    allowedCommands: among('allowedCommands'),
    unconfinedCommands: among('unconfinedCommands'),
    deniedCommands: deniedCommands && [...new Set([...current.deniedCommands, ...deniedCommands])],
  }
}

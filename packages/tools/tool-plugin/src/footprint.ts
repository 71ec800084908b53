import { type Effect, type Footprint, resolveFootprint } from '@belay/hooks'
import { schemaProblems } from '@belay/tools'

const text = { type: 'string' } as const
const flag = { type: 'boolean' } as const
const effect = (kinds: Effect['kind'][], required: string[], properties: object) => ({
  type: 'object',
  required: ['kind', ...required],
  properties: { kind: { enum: kinds }, ...properties },
})

const ON_PATH = { path: text, arg: text, patch: text, partial: flag, keepsIgnored: flag, overwrites: flag }
const FOOTPRINT = {
  type: 'array',
  items: {
    anyOf: [
      effect(['read', 'search', 'write', 'delete'], ['path'], ON_PATH),
      effect(['exec'], ['argv'], { argv: { type: 'array', items: text } }),
      effect(['network'], [], { host: text }),
      effect(['unknown'], ['reason'], { reason: text, destructive: flag }),
    ],
  },
}

/** The footprint that a provider has declared, as guards may see it. Relative paths start at its `root`. */
export async function readFootprint(declared: unknown, root: string): Promise<Footprint> {
  if ((await schemaProblems(FOOTPRINT, declared)).length > 0) throw new Error('its answer is not a list of effects.')
  return resolveFootprint(root, (declared as Footprint).map(unsandboxed))
}

/** Guards count on a sandbox around a program, and a provider's programs have none. */
function unsandboxed(effect: Effect): Effect {
  switch (effect.kind) {
    case 'exec':
      return { kind: 'unknown', reason: `a plugin provider runs \`${effect.argv.join(' ')}\` outside the sandbox` }
    case 'unknown':
      return { kind: 'unknown', reason: effect.reason, ...(effect.destructive && { destructive: true }) }
    case 'network':
      return { kind: 'network', ...(effect.host && { host: effect.host }) }
    default:
      return Object.fromEntries(
        Object.entries(effect).filter(([key]) => key === 'kind' || Object.hasOwn(ON_PATH, key)),
      ) as Effect
  }
}

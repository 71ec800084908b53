import { errorMessage, SetupError } from '@belay/errors'
import type { Context } from 'cordis'
import Schema from 'schemastery'
import type { Model, ModelReply, ModelRequest, RequestSettings } from './model.ts'

export * from './model.ts'

declare module 'cordis' {
  interface Context {
    /** The language model that the agent runs on. */
    model: Model
  }
  interface Events {
    /** A request is on its way to the model. */
    'model/request'(model: string, request: ModelRequest, reply: Promise<ModelReply>): void
  }
}

export const name = 'model'

export interface Config extends RequestSettings {
  model?: string
}

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  model: Schema.string().description('`PROVIDER:MODEL`, as [the top-level `model`](run-the-agent.md#models).'),
  contextWindow: Schema.natural()
    .min(1000)
    .description(
      'Tokens that the model can hold. By default 200,000 for `anthropic:`, what the server says for `ollama:`, and else 128,000.',
    ),
  maxOutputTokens: Schema.natural().min(1).description("Tokens in one reply. By default the model's own limit."),
  retries: Schema.natural().max(20).default(5).description('How often a request is repeated after a transient fault.'),
  stallSeconds: Schema.number().min(0.1).max(300).default(240).description('Silence after which a request has failed.'),
})

const FORMS =
  'anthropic:MODEL, openai:MODEL (any compatible server), openai-responses:MODEL, openrouter:MODEL, ollama:MODEL or replay:FILE'

type Connection = Pick<Model, 'respond'> & Partial<Pick<Model, 'contextWindow'>>

export function apply(ctx: Context, config: Config): void {
  const { warn = console.warn } = ctx.get('setup') ?? {}
  let opening: Promise<Connection> | undefined
  let opened: Connection | undefined
  const connect = async (): Promise<Connection> => {
    opening ??= open(config, warn)
    opened = await opening
    return opened
  }
  const assumed = config.model?.startsWith('anthropic:') ? 200_000 : 128_000
  ctx.provide('model', {
    name: config.model ?? '',
    get contextWindow() {
      const told = opened?.contextWindow
      return Math.min(config.contextWindow ?? told ?? assumed, told ?? Infinity)
    },
    prepare: async () => void (await connect()),
    respond(request) {
      const reply = connect().then((connection) => connection.respond(request))
      ctx.emit('model/request', config.model ?? '', request, reply)
      return reply
    },
  } satisfies Model)
  ctx.on('setup/check', async (report) => {
    if (!config.model) return report({ name, status: 'ok', text: "none set; only Belay's own agent needs one" })
    try {
      await connect()
      report({ name, status: 'ok', text: `${config.model} (no request was sent)` })
    } catch (error) {
      report({ name, status: 'failed', text: errorMessage(error) })
    }
  })
}

async function open(config: Config, warn: (text: string) => void): Promise<Connection> {
  if (!config.model) throw new SetupError(`No model is set. Pass --model, or set "model:" in belay.yml, to ${FORMS}.`)
  const [, prefix = '', id] = /^([\w-]+):(.+)$/s.exec(config.model) ?? []
  if (id && prefix === 'replay') return { respond: await (await import('./replay.ts')).replay(id) }
  const [{ PROVIDERS }, { RemoteModel }] = await Promise.all([import('./providers.ts'), import('./remote.ts')])
  const provider = Object.hasOwn(PROVIDERS, prefix) ? PROVIDERS[prefix] : undefined
  if (id && provider) return RemoteModel.open(provider, id, config, warn)
  throw new SetupError(`"${config.model}" does not name a model. Use ${FORMS}.`)
}

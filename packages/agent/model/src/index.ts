import { errorMessage, SetupError } from '@belay/errors'
import type { Context } from 'cordis'
import Schema from 'schemastery'
import type { Model, ModelReply, ModelRequest, RequestSettings, Respond } from './model.ts'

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
  contextWindow?: number
}

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  model: Schema.string().description('`anthropic:MODEL`, `openai:MODEL` or `replay:FILE`: the top-level `model`.'),
  contextWindow: Schema.natural()
    .min(1000)
    .description('Tokens that the model can hold. By default 200,000 for `anthropic:` and 128,000 for others.'),
  maxOutputTokens: Schema.natural().min(1).description("Tokens in one reply. By default the model's own limit."),
  retries: Schema.natural().max(20).default(5).description('How often a request is repeated after a transient fault.'),
  stallSeconds: Schema.number().min(0.1).max(300).default(240).description('Silence after which a request has failed.'),
})

const FORMS = 'anthropic:MODEL, openai:MODEL (any compatible server) or replay:FILE'

export function apply(ctx: Context, config: Config): void {
  let opening: Promise<Respond> | undefined
  const connect = (): Promise<Respond> => (opening ??= open(config))
  ctx.provide('model', {
    name: config.model ?? '',
    contextWindow: config.contextWindow ?? (config.model?.startsWith('anthropic:') ? 200_000 : 128_000),
    prepare: async () => void (await connect()),
    respond(request) {
      const reply = connect().then((respond) => respond(request))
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

async function open(config: Config): Promise<Respond> {
  if (!config.model) throw new SetupError(`No model is set. Pass --model, or set "model:" in belay.yml, to ${FORMS}.`)
  const [, provider, id] = /^(\w+):(.+)$/s.exec(config.model) ?? []
  if (id && provider === 'replay') return (await import('./replay.ts')).replay(id)
  if (id && (provider === 'anthropic' || provider === 'openai')) {
    return (await import('./remote.ts')).remote(provider, id, config)
  }
  throw new SetupError(`"${config.model}" does not name a model. Use ${FORMS}.`)
}

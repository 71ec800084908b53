import type {} from '@belay/hooks'
import type { Context } from 'cordis'
import Schema from 'schemastery'

export const name = 'telemetry'
export const inject = ['hooks', 'session']

export interface Config {
  content: boolean
}

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  content: Schema.boolean()
    .default(false)
    .description("Also record prompts, replies, calls' arguments and results, with secrets masked."),
})

export async function apply(ctx: Context, config: Config): Promise<void> {
  const [{ openTracer }, { Spans }] = await Promise.all([import('./tracer.ts'), import('./spans.ts')])
  const opened = await openTracer(ctx.get('setup')?.warn)
  if (!opened) return
  ctx.effect(() => opened.close)
  const spans = new Spans(opened.tracer, ctx.session, config.content)
  ctx.hooks.observe(spans)
  ctx.on('agent/run', spans.run)
  ctx.on('model/request', spans.request)
}

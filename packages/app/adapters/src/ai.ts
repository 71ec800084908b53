import type { Runtime } from '@belay/runtime'
import { jsonSchema, type ToolSet, tool } from 'ai'
import { Approvals } from './approvals.ts'
import { imagesOf } from './images.ts'

/** The runtime's tools, for `generateText` and `streamText`. A call that Belay would ask about becomes an approval request. */
export async function belayTools(runtime: Runtime): Promise<ToolSet> {
  const { tools } = runtime.ctx
  const approvals = new Approvals(runtime)
  await tools.discover()
  const entries = tools.schemas().map(({ name, description, parameters }) => [
    name,
    tool({
      description,
      inputSchema: jsonSchema(parameters),
      needsApproval: (args, { toolCallId: id }) => approvals.isNeeded({ id, name, args }),
      execute: async (args, { toolCallId: id, abortSignal }) => {
        const result = await approvals.execute({ id, name, args }, abortSignal)
        return { status: result.status, text: result.text, images: imagesOf(result) }
      },
      toModelOutput: ({ output: { status, text, images } }) =>
        images.length > 0
          ? {
              type: 'content',
              value: [{ type: 'text', text }, ...images.map((image) => ({ type: 'image-data' as const, ...image }))],
            }
          : { type: status === 'ok' ? 'text' : 'error-text', value: text },
    }),
  ])
  return Object.fromEntries(entries)
}

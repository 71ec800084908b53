import type { Runtime } from '@belay/runtime'
import { type Tool, tool } from '@openai/agents-core'
import { Approvals } from './approvals.ts'
import { imagesOf } from './images.ts'

/** The runtime's tools, for an `Agent`. A call that Belay would ask about becomes one of the run's `interruptions`. */
export async function belayTools(runtime: Runtime): Promise<Tool[]> {
  const { tools } = runtime.ctx
  const approvals = new Approvals(runtime)
  await tools.discover()
  return tools.schemas().map(({ name, description, parameters }) =>
    tool({
      name,
      description,
      // A strict schema can have no optional parameter. Belay checks the arguments itself.
      strict: false,
      parameters: { type: 'object', properties: {}, required: [], ...parameters, additionalProperties: true },
      needsApproval: (_, args, id) => approvals.isNeeded({ id, name, args }),
      async execute(args, _, details) {
        const result = await approvals.execute({ id: details?.toolCall?.callId, name, args }, details?.signal)
        const images = imagesOf(result).map((image) => ({ type: 'image', image }))
        return images.length > 0 ? [{ type: 'text', text: result.text }, ...images] : result.text
      },
    }),
  )
}

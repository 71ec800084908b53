import { defineTool } from 'belay-agent'

export const name = 'echo'
export const inject = ['tools']

/** @param {import('belay-agent').Context} ctx */
export function apply(ctx) {
  ctx.tools.register(
    defineTool({
      name: 'echo',
      description: 'Repeat the text.',
      parameters: {
        type: 'object',
        properties: { text: { type: 'string', description: 'What to repeat.' } },
        required: ['text'],
        additionalProperties: false,
      },
      // It touches nothing. A tool with no footprint at all would count as one that may do anything.
      footprint: () => [],
      execute: ({ text }) => text,
    }),
  )
}

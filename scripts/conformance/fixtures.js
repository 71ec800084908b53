// The tools that the MCP conformance suite calls by name, as a Belay plugin.
import { setTimeout as sleep } from 'node:timers/promises'

export const inject = ['tools']

/** @param {import('belay-agent').Context} ctx */
export function apply(ctx) {
  const add = (name, execute, more) =>
    ctx.tools.register({
      name,
      description: name,
      parameters: { type: 'object' },
      footprint: () => [],
      execute,
      ...more,
    })

  add('test_simple_text', () => 'This is a simple text response for testing.')
  add('test_error_handling', () => Promise.reject(new Error('This tool intentionally returns an error for testing')))
  // Belay reports progress once a second, and the suite wants three reports.
  add('test_tool_with_progress', () => sleep(4500, 'Done.'))
  // Tools never ask. With no footprint, this one makes the approval guard do so.
  add('test_elicitation', () => 'Approved.', { footprint: undefined })
  add('json_schema_2020_12_tool', () => 'Done.', {
    parameters: {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      type: 'object',
      $defs: { address: { type: 'object', properties: { street: { type: 'string' }, city: { type: 'string' } } } },
      properties: { name: { type: 'string' }, address: { $ref: '#/$defs/address' } },
      additionalProperties: false,
    },
  })
}

import { type CallResult, readImage } from '@belay/hooks'
import type { Tool, ToolSchema } from '@belay/tools'
import type { CallToolResult, Tool as McpTool } from '@modelcontextprotocol/server'
import manifest from '../../../../package.json' with { type: 'json' }

export const MAX_MESSAGE_BYTES = 16 * 2 ** 20

export const IDENTITY = { name: 'belay', version: manifest.version }

export function toMcpTool({ name, description, parameters, annotations }: ToolSchema & Partial<Tool>): McpTool {
  // A missing annotation gets MCP's cautious default.
  const { readOnly = false, destructive = !readOnly, idempotent = readOnly } = annotations ?? {}
  return {
    name,
    description,
    inputSchema: { ...parameters, type: 'object' },
    annotations: { readOnlyHint: readOnly, destructiveHint: destructive, idempotentHint: idempotent },
  }
}

export function toMcpResult({ status, text, data, verdict, images = [] }: CallResult): CallToolResult {
  const shown = images.map((image) => ({
    type: 'image' as const,
    mimeType: image.mediaType,
    data: readImage(image) ?? '',
  }))
  const result: CallToolResult = { content: [{ type: 'text', text }, ...shown] }
  // Some clients show the model only the structured content where there is some, so the text is in there too, and an image goes without.
  if (Object.keys(data).length > 0 && images.length === 0)
    result.structuredContent = { ...data, ['text' in data ? '_text' : 'text']: text }
  if (status !== 'ok') result.isError = true
  if (status === 'denied') result._meta = { 'belay/verdict': verdict }
  return result
}

import { isObject, schemaProblems } from '@belay/tools'
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client'
import type { RemoteTool } from './listing.ts'

export interface RemoteResult {
  status: 'ok' | 'error'
  text: string
  data?: Record<string, unknown>
  images?: Buffer[]
}

/** Converts an MCP result to a tool result. Throws if it does not match the tool's output schema. */
export async function readResult(tool: RemoteTool, result: CallToolResult): Promise<RemoteResult> {
  const { content = [], structuredContent, isError } = result
  const data = isObject(structuredContent) ? structuredContent : undefined
  if (tool.output && !isError) {
    const problems = data ? await schemaProblems(tool.output, data) : ['It has no structured content.']
    if (problems.length > 0) throw new Error(`its result breaks its own output schema: ${problems.join(' ')}`)
  }
  const text = content.map(showBlock).join('\n') || (data ? JSON.stringify(data) : '(no output)')
  const images = content.flatMap((block) => imageOf(block) ?? [])
  return { status: isError ? 'error' : 'ok', text, data, ...(images.length > 0 && { images }) }
}

function imageOf(block: ContentBlock): Buffer | undefined {
  if (block.type === 'image') return Buffer.from(block.data, 'base64')
  const resource = block.type === 'resource' ? block.resource : undefined
  return resource && 'blob' in resource && resource.mimeType?.startsWith('image/')
    ? Buffer.from(resource.blob, 'base64')
    : undefined
}

function showBlock(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text
    case 'image':
      return `[An image: ${block.mimeType}]`
    case 'audio':
      return leftOut(block.mimeType, block.data)
    case 'resource_link':
      return `[${block.name}: ${block.uri}]`
    case 'resource': {
      const { resource } = block
      if (imageOf(block)) return `[An image: ${resource.uri}]`
      return 'text' in resource ? `[${resource.uri}]\n${resource.text}` : leftOut(resource.uri, resource.blob)
    }
  }
}

function leftOut(what: string, base64: string): string {
  return `[${what}, ${Buffer.byteLength(base64, 'base64')} bytes, left out: Belay passes on only text and images]`
}

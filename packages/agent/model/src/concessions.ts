// What a server has refused in a request is left out of later ones, so that one part never fails the rest.
import type { Message, ModelError, ModelRequest } from './model.ts'
import { inProse } from './schemas.ts'

/** Reasoning is bound to a history that has changed since, or the server sends a field that it does not accept. */
const BAD_THOUGHTS =
  /`?signature`? in `?thinking|thinking`? blocks.*cannot be modified|reasoning_content.*(unsupported|not permitted)|encrypted.content/i
const BAD_IMAGE = /image|multimodal|vision/i
/** Anthropic and OpenAI name a tool by its index. */
const TOOL_INDEX = /\btools[.[](\d+)/

export class Concessions {
  private takesThoughts = true
  private readonly refusedSchemas = new Set<string>()
  /** The server's reason, by the image's path. */
  private readonly refusedImages = new Map<string, string>()

  apply(request: ModelRequest): ModelRequest {
    const tools = request.tools.map((tool) => (this.refusedSchemas.has(tool.name) ? inProse(tool) : tool))
    return { ...request, tools, messages: request.messages.map((message) => this.without(message)) }
  }

  /** Returns whether the request that has failed can now be made differently. */
  learn({ message }: ModelError, sent: ModelRequest): boolean {
    if (this.takesThoughts && BAD_THOUGHTS.test(message)) {
      this.takesThoughts = false
      return true
    }
    const named = /schema|parameters/i.test(message)
      ? sent.tools.find(({ name }) => message.includes(`'${name}'`))
      : undefined
    const tool = sent.tools[Number(TOOL_INDEX.exec(message)?.[1])] ?? named
    if (tool && !this.refusedSchemas.has(tool.name)) {
      this.refusedSchemas.add(tool.name)
      return true
    }
    if (!BAD_IMAGE.test(message)) return false
    // The newest result is the likeliest cause. If the same refusal comes again, the model takes no image at all.
    const results = sent.messages.flatMap((one) => (one.role === 'tool' && one.images?.length ? [one.images] : []))
    const images = ([...this.refusedImages.values()].includes(message) ? results : results.slice(-1)).flat()
    for (const { path } of images) this.refusedImages.set(path, message)
    return images.length > 0
  }

  private without(message: Message): Message {
    if (message.role === 'assistant') return this.takesThoughts ? message : { ...message, thoughts: [] }
    if (message.role === 'user') return message
    const reason = message.images?.map(({ path }) => this.refusedImages.get(path)).find(Boolean)
    if (!reason) return message
    return {
      ...message,
      images: undefined,
      text: `${message.text}\n[You cannot see this image, so do not guess at it. Tell the user. ${reason}]`,
    }
  }
}

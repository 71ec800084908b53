import type { ToolCallUpdate } from '@agentclientprotocol/sdk'
import { isObject } from '@belay/tools'

const MAX_CALLS = 256
const MAX_CHARACTERS = 32 * 2 ** 20

/** The merged updates that a worker has sent for one call. */
export type KnownCall = ToolCallUpdate & { name: string }

/** The unfinished calls of one session, since a permission request may carry nothing but an id. */
export class Calls {
  private readonly calls = new Map<string, { call: KnownCall; size: number }>()
  private size = 0

  /** Merges an update into its call. Over the limits, the least recently updated calls are evicted. */
  merge(update: ToolCallUpdate): KnownCall {
    const { toolCallId, rawInput } = update
    const old = this.forget(toolCallId)
    const given = Object.entries(update).filter(([, value]) => value !== null && value !== undefined)
    const call: KnownCall = {
      ...old,
      ...Object.fromEntries(given),
      toolCallId,
      // Some agents send no name. Their first title is the tool's name, and later ones are descriptions.
      name: update.name || old?.name || update.title || '',
      // Some agents put only a part of the arguments in the request.
      ...(isObject(old?.rawInput) && isObject(rawInput) && { rawInput: { ...old.rawInput, ...rawInput } }),
    }
    const size = JSON.stringify(call).length
    this.calls.set(toolCallId, { call, size })
    this.size += size
    for (const id of this.calls.keys()) {
      if (this.calls.size <= MAX_CALLS && this.size <= MAX_CHARACTERS) break
      this.forget(id)
    }
    return call
  }

  forget(id: string): KnownCall | undefined {
    const { call, size = 0 } = this.calls.get(id) ?? {}
    this.calls.delete(id)
    this.size -= size
    return call
  }
}

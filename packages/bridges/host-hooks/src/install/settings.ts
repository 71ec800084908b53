// Belay's entries in the `hooks` of a settings file, whose shape Claude Code, Codex and Gemini CLI share.
import { isDeepStrictEqual } from 'node:util'
import type { Payload } from '../host.ts'
import { append, findNodeAtLocation, getNodeValue, isEmptyContainer, type Node, parseObject, remove } from './jsonc.ts'

/** The handler for each event. */
export type Handlers = Record<string, Payload>

type IsOwn = (command: string) => boolean

interface Found {
  event: string
  handler: Payload
  node: Node
  /** Its group has no matcher, so it runs for every call. */
  forAll: boolean
}

function find(text: string, isOwn: IsOwn): Found[] {
  const hooks = findNodeAtLocation(parseObject(text), ['hooks'])
  if (hooks && hooks.type !== 'object') throw new Error('"hooks" is not an object')
  return (hooks?.children ?? []).flatMap(({ children: [key, groups] = [] }) =>
    (groups?.children ?? []).flatMap((group) =>
      (findNodeAtLocation(group, ['hooks'])?.children ?? []).flatMap((node) => {
        const command = findNodeAtLocation(node, ['command'])?.value
        if (typeof command !== 'string' || !isOwn(command)) return []
        const forAll = !findNodeAtLocation(group, ['matcher'])
        return { event: key?.value, handler: { ...getNodeValue(node) }, node, forAll }
      }),
    ),
  )
}

/** Belay's handlers that take every call of their event. */
export function ownHandlers(text: string, isOwn: IsOwn): Handlers {
  const found = find(text, isOwn).filter(({ forAll }) => forAll)
  return Object.fromEntries(found.map(({ event, handler }) => [event, handler]))
}

/** Makes `wanted` the only Belay handlers in `text`. A handler that is already there stays in place. */
export function withHandlers(text: string, wanted: Handlers, isOwn: IsOwn): string {
  const found = find(text, isOwn)
  const isWanted = ({ event, handler, forAll }: Found): boolean => forAll && isDeepStrictEqual(handler, wanted[event])
  const stale = found.find((one) => found.find((other) => other.event === one.event && isWanted(other)) !== one)
  if (stale) return withHandlers(without(text, stale.node), wanted, isOwn)

  let result = text
  for (const [event, handler] of Object.entries(wanted)) {
    if (!found.some((one) => one.event === event)) result = add(result, event, { hooks: [handler] })
  }
  return result
}

function add(text: string, event: string, group: Payload): string {
  const root = parseObject(text)
  const hooks = findNodeAtLocation(root, ['hooks'])
  if (!hooks) return append(text, root, { [event]: [group] }, 'hooks')
  const groups = findNodeAtLocation(hooks, [event])
  if (!groups) return append(text, hooks, [group], event)
  if (groups.type !== 'array') throw new Error(`"hooks.${event}" is not a list`)
  return append(text, groups, group)
}

/** Removes a handler, and with it each level above that held nothing else. */
function without(text: string, handler: Node): string {
  let node = handler
  for (;;) {
    const container = (node.parent?.type === 'property' ? node.parent.parent : node.parent) as Node
    const rest = remove(text, node)
    const isEmptied = isEmptyContainer(rest, { ...container, length: container.length - (text.length - rest.length) })
    const hasOnlyMatcher = container === handler.parent?.parent?.parent && findNodeAtLocation(container, ['matcher'])
    if (!container.parent || !(isEmptied || hasOnlyMatcher)) return rest
    node = container
  }
}

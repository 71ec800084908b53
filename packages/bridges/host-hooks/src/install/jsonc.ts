// Edits of JSON with comments that leave every other byte as it is. The library's own `modify` reformats the
// neighbours of what it adds, and drops the comments beside what it removes.
import type { Node, ParseError } from 'jsonc-parser'
import { createScanner, findNodeAtLocation, parseTree, printParseErrorCode } from 'jsonc-parser'

export { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser'

/** Throws, naming the line, unless `text` holds one object. */
export function parseObject(text: string): Node {
  const errors: ParseError[] = []
  const root = parseTree(text, errors, { allowTrailingComma: true })
  const [first] = errors
  if (first) {
    const problem = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&')
    throw new Error(`line ${text.slice(0, first.offset).split('\n').length}: ${problem.toLowerCase()}`)
  }
  if (root?.type !== 'object') throw new Error('it does not hold an object')
  return root
}

/** The plain value at `path`, as far as `text` can be read. */
export function valueAt(text: string, path: string[]): unknown {
  const root = parseTree(text)
  return root && findNodeAtLocation(root, path)?.value
}

/** Whether `text` has no trailing commas, and no comments unless those are allowed. */
export function isStrict(text: string, comments = false): boolean {
  const errors: ParseError[] = []
  parseTree(text, errors, { disallowComments: !comments })
  return errors.length === 0
}

const endOf = (node: Node): number => node.offset + node.length

/** Where the comma after `node` is, if there is one. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true)
  scanner.setPosition(endOf(node))
  scanner.scan()
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined
}

/** Adds `value` at the end of an array, or under `key` at the end of an object. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', container.offset) + 1))?.[0] ?? ''
  const entry = (key === undefined ? '' : `${JSON.stringify(key)}: `) + JSON.stringify(value, null, step)
  const lines = `\n${entry}`.replaceAll('\n', lineEnd + outer + step)

  const close = endOf(container) - 1
  const at = text.slice(0, close).trimEnd().length
  const last = container.children?.at(-1)
  if (!last) return text.slice(0, at) + lines + (at === close ? lineEnd + outer : '') + text.slice(at)
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${lines},${text.slice(at)}`
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${lines}${text.slice(at)}`
}

/** Removes an element of an array, or the property that `value` belongs to. */
export function remove(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value
  const container = node.parent as Node
  const siblings = container.children ?? []
  const previous = siblings[siblings.indexOf(node) - 1]
  const comma = commaAfter(text, node) ?? (previous && commaAfter(text, previous))
  const cut = (from: string, start: number, end: number): string => from.slice(0, start) + from.slice(end)

  // The line break after a `//` comment must stay if something follows the node on its own line.
  const start = text.slice(0, node.offset).trimEnd().length
  const endsLine = /^,?[ \t]*\r?\n/.test(text.slice(endOf(node)))
  const mayEndComment = text.slice(text.lastIndexOf('\n', start - 1) + 1, start).includes('//')
  const from = mayEndComment && !endsLine ? node.offset : start
  let rest = comma !== undefined && comma > node.offset ? cut(text, comma, comma + 1) : text
  rest = cut(rest, from, endOf(node))
  if (comma !== undefined && comma < node.offset) rest = cut(rest, comma, comma + 1)

  const [open, close] = [container.offset + 1, endOf(container) - 1 - (text.length - rest.length)]
  return rest.slice(open, close).trim() === '' ? cut(rest, open, close) : rest
}

/** Sets a plain value under one of the root's objects. Without a value it removes the key, and the object if that empties it. */
export function withValue(text: string, [outer, key]: [string, string], value: string | boolean | undefined): string {
  const root = parseObject(text)
  const container = findNodeAtLocation(root, [outer])
  if (container && container.type !== 'object') throw new Error(`"${outer}" is not an object`)
  const node = container && findNodeAtLocation(container, [key])
  if (value === undefined)
    return container && node ? remove(text, container.children?.length === 1 ? container : node) : text
  if (node) return text.slice(0, node.offset) + JSON.stringify(value) + text.slice(endOf(node))
  return container ? append(text, container, value, key) : append(text, root, { [key]: value }, outer)
}

/** Whether an array or object holds nothing, not even a comment. */
export function isEmptyContainer(text: string, container: Node): boolean {
  return text.slice(container.offset + 1, endOf(container) - 1).trim() === ''
}

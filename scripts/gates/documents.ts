// Reads the repository's Markdown with a CommonMark parser, so a fence or link is whatever a reader sees as one.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { find, ROOT } from '../root.ts'

type Root = ReturnType<typeof fromMarkdown>
export type Node = Root | Root['children'][number]

export interface Document {
  /** From the repository's root. */
  path: string
  /** Every node, in reading order. */
  nodes: Node[]
}

export function descendants(node: Node): Node[] {
  return [node, ...('children' in node ? node.children.flatMap(descendants) : [])]
}

export function parseDocument(path: string, text: string): Document {
  return { path, nodes: descendants(fromMarkdown(text)) }
}

export function readDocuments(): Document[] {
  return find('**/*.md').map((path) => parseDocument(path, readFileSync(join(ROOT, path), 'utf8')))
}

export function lineOf(node: Node): number {
  return node.position?.start.line ?? 1
}

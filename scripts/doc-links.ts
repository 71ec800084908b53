// Finds relative links in the Markdown files that lead to no file, or to no heading of it.
import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { unescape as percentDecode } from 'node:querystring'
import Slugger from 'github-slugger'
import { type Document, descendants, lineOf, type Node, readDocuments } from './gates/documents.ts'
import { assertNone, type Gate, main } from './gates/gate.ts'
import { ROOT } from './root.ts'

const ABSOLUTE = /^([a-z][a-z\d+.-]*:|\/\/)/i

function attributes(node: Node, names: string): string[] {
  if (node.type !== 'html') return []
  return [...node.value.matchAll(new RegExp(`\\s(?:${names})=(["'])(.*?)\\1`, 'g'))].map((match) => match[2] ?? '')
}

function anchorsOf({ nodes }: Document): string[] {
  const slugger = new Slugger()
  const textOf = (node: Node): string => (node.type === 'text' || node.type === 'inlineCode' ? node.value : '')
  return nodes.flatMap((node) =>
    node.type === 'heading' ? slugger.slug(descendants(node).map(textOf).join('')) : attributes(node, 'id|name'),
  )
}

export function deadLinks(documents: Document[]): string[] {
  const fault = (from: string, url: string): string | undefined => {
    const [address = '', anchor] = url.split('#')
    const file = percentDecode(address.replace(/\?.*/, ''))
    const path = file ? posix.join(file.startsWith('/') ? '.' : posix.dirname(from), file) : from
    const target = documents.find((document) => document.path === path)
    if (!target) return !path.startsWith('../') && existsSync(join(ROOT, path)) ? undefined : `there is no ${path}`
    if (anchor && !anchorsOf(target).includes(percentDecode(anchor))) return `${path} has no such heading`
  }
  return documents.flatMap(({ path, nodes }) =>
    nodes.flatMap((node) =>
      ('url' in node ? [node.url] : attributes(node, 'href|src')).flatMap((url) => {
        const reason = ABSOLUTE.test(url) ? undefined : fault(path, url)
        return reason ? `${path}:${lineOf(node)}: the link ${url} is dead: ${reason}.` : []
      }),
    ),
  )
}

export const docLinks: Gate = () => assertNone(deadLinks(readDocuments()))

await main(import.meta, [docLinks], ['check'])

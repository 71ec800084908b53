// Writes docs/module-graph.md from each package's imports. Refuses cycles, and imports against the direction.
import { readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { dirname, join, posix } from 'node:path'
import ts from 'typescript'
import { moduleNames, parse } from './compiler.ts'
import { assertNone, main, page } from './gates/gate.ts'
import { code, fence, prose, table } from './gates/markdown.ts'
import { find, ROOT } from './root.ts'

/** A package may import from its own group, and from any group of a later layer. */
const LAYERS = [['app'], ['bridges'], ['agent', 'tools', 'guards'], ['system'], ['core']]
const DIRECTION = LAYERS.map((groups) => groups.join(', ')).join(' → ')
const SCOPE = '@belay/'

export interface Package {
  /** `packages/GROUP/NAME` */
  folder: string
  description: string
  /** The dependencies in its package.json. */
  listed: string[]
  imports: { file: string; specifier: string; typeOnly?: boolean }[]
}

const groupOf = ({ folder }: Package): string => folder.split('/')[1] ?? ''
const nameOf = ({ folder }: Package): string => posix.basename(folder)
const layerOf = (member: Package): number => LAYERS.findIndex((groups) => groups.includes(groupOf(member)))
const packageName = (specifier: string): string => /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier

export function importsOf(file: string, source: ts.SourceFile): Package['imports'] {
  return moduleNames(source).map(({ text, parent }) => ({ file, specifier: text, typeOnly: isTypeOnly(parent) }))
}

/** `import { type A }` is not type-only: under `verbatimModuleSyntax` it still loads the module. */
function isTypeOnly(node: ts.Node): boolean {
  if (ts.isImportDeclaration(node)) return node.importClause?.isTypeOnly ?? false
  if (ts.isExportDeclaration(node)) return node.isTypeOnly
  // The parent of the name in `typeof import('./a.ts')` is a literal type.
  return ts.isLiteralTypeNode(node) || ts.isModuleDeclaration(node)
}

function readPackages(): Package[] {
  return find('packages/*/*/package.json').map((manifest) => {
    const folder = dirname(manifest)
    const { description = '', dependencies = {} } = JSON.parse(readFileSync(join(ROOT, manifest), 'utf8'))
    const imports = find(`${folder}/src/**/*.{ts,js}`).flatMap((file) => importsOf(file, parse(join(ROOT, file))))
    return { folder, description, listed: Object.keys(dependencies), imports }
  })
}

function importedBy(from: Package, all: Package[]): Package[] {
  const names = from.imports.map(({ specifier }) => packageName(specifier))
  return all.filter((other) => other !== from && names.includes(SCOPE + nameOf(other)))
}

function importProblems(from: Package, all: Package[]): string[] {
  if (layerOf(from) < 0) return [`${from.folder} is in no known group. The groups are ${DIRECTION}.`]
  return from.imports.flatMap(({ file, specifier }) => {
    const problem = (text: string): string[] => [`${file} imports ${specifier}, ${text}`]
    if (isBuiltin(specifier)) return []
    if (specifier.startsWith('.')) {
      const target = posix.join(posix.dirname(file), specifier)
      const allowed = target.startsWith(`${from.folder}/`) || target === 'package.json'
      return allowed ? [] : problem('which is outside its package. Import the other package by name.')
    }
    const name = packageName(specifier)
    const to = all.find((other) => SCOPE + nameOf(other) === name)
    if (to && groupOf(to) !== groupOf(from) && layerOf(to) <= layerOf(from)) {
      return problem(`against the direction ${DIRECTION}. Move what both need to system, or declare a seam in core.`)
    }
    return from.listed.includes(name) ? [] : problem(`which ${from.folder}/package.json does not list. Add it there.`)
  })
}

/** One message for each import that closes a cycle between the files of a package. */
function fileCycles({ folder, imports }: Package): string[] {
  const local = imports.filter(({ specifier, typeOnly }) => specifier.startsWith('.') && !typeOnly)
  const cycles = new Set<string>()
  const visited = new Set<string>()
  const visit = (from: string, trail: string[]): void => {
    if (trail.includes(from)) {
      cycles.add([...trail.slice(trail.indexOf(from)), from].map((file) => posix.relative(folder, file)).join(' → '))
    }
    if (visited.has(from)) return
    visited.add(from)
    for (const { specifier } of local.filter(({ file }) => file === from)) {
      visit(posix.join(posix.dirname(from), specifier), [...trail, from])
    }
  }
  for (const { file } of local) visit(file, [])
  const advice = 'Move what they share to a file that imports none of them, or pass it in as an argument.'
  return [...cycles].map((cycle) => `These files of ${folder} import each other: ${cycle}. ${advice}`)
}

/** All that each package depends on, however indirectly. Fails on a cycle. */
function closures(all: Package[]): Map<Package, Set<Package>> {
  const known = new Map<Package, Set<Package>>()
  const visit = (from: Package, trail: Package[]): Set<Package> => {
    if (trail.includes(from)) {
      const cycle = [...trail.slice(trail.indexOf(from)), from].map(nameOf).join(' → ')
      throw new Error(`These packages import each other: ${cycle}. Move what they share to a lower package.`)
    }
    const below =
      known.get(from) ?? new Set(importedBy(from, all).flatMap((to) => [to, ...visit(to, [...trail, from])]))
    known.set(from, below)
    return below
  }
  for (const member of all) visit(member, [])
  return known
}

export function renderModuleGraph(all: Package[]): string[] {
  assertNone(all.flatMap((member) => [...importProblems(member, all), ...fileCycles(member)]))
  const below = closures(all)
  const id = (member: Package): string => `${groupOf(member)}_${nameOf(member).replaceAll('-', '_')}`
  const groups = LAYERS.flat().flatMap((group) => {
    const nodes = all.filter((one) => groupOf(one) === group).map((one) => `    ${id(one)}["${nameOf(one)}"]`)
    return nodes.length > 0 ? [`  subgraph ${group}`, ...nodes, '  end'] : []
  })
  const arrows = all.flatMap((from) =>
    importedBy(from, all)
      .filter((to, _, direct) => !direct.some((other) => below.get(other)?.has(to)))
      .map((to) => `  ${id(from)} --> ${id(to)}`),
  )
  const rows = all.map((member) => [
    `[${nameOf(member)}](../${member.folder})`,
    prose(member.description),
    importedBy(member, all).map(nameOf).map(code).join(', '),
  ])
  return [
    '# Module graph',
    `Imports point one way: ${DIRECTION}. Groups that stand side by side never import each other.`,
    'The drawing leaves out an arrow that a longer path implies. The table has them all.',
    fence('mermaid', ['flowchart LR', ...groups, ...arrows].join('\n')),
    table(['Package', 'What it is', 'Imports'], rows),
  ]
}

export const moduleGraph = page('docs/module-graph.md', () => renderModuleGraph(readPackages()))

await main(import.meta, [moduleGraph])

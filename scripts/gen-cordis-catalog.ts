// Writes docs/cordis-catalog.md: the services and events that packages declare, read from the syntax tree.
import { join } from 'node:path'
import ts from 'typescript'
import { cordisAugmentations, isInternal, parse } from './compiler.ts'
import { assertNone, main, page } from './gates/gate.ts'
import { code, fence } from './gates/markdown.ts'
import { find, ROOT } from './root.ts'

export const CORDIS_CATALOG = 'docs/cordis-catalog.md'
/** Marks a fence of bare signatures, which cannot be compiled. */
export const SIGNATURES = 'ts cordis-catalog'

type Sources = ReadonlyMap<string, ts.SourceFile>
type Shape = ts.ClassDeclaration | ts.InterfaceDeclaration

export function renderCordisCatalog(sources: Sources): string[] {
  const services = declared(sources, 'Context')
  const events = declared(sources, 'Events')
  assertNone(
    [...services, ...events]
      .filter(({ doc }) => !doc)
      .map(({ name, path }) => `${path}: ${name} has no doc comment. Say what it is for in /** … */ above it.`),
  )
  const entry = (title: string, { doc, path }: Declared, signature: string): string[] => [
    `### ${code(title)}`,
    `${doc} ([source](../${path}))`,
    fence(SIGNATURES, signature),
  ]
  return [
    '# Services and events',
    'What a [plugin](write-a-plugin.md) can reach: a service once its name is in `inject`, and an event with `ctx.on`.',
    '## Services',
    ...services.flatMap((service) => entry(`ctx.${service.name}`, service, serviceSignature(service, sources))),
    '## Events',
    ...events.flatMap((event) => entry(event.name, event, event.member.getText())),
  ]
}

interface Declared {
  name: string
  doc: string
  path: string
  member: ts.TypeElement
}

function declared(sources: Sources, target: 'Context' | 'Events'): Declared[] {
  const all = [...sources].flatMap(([path, source]) =>
    cordisAugmentations(source)
      .flatMap((block) => block.statements.filter(ts.isInterfaceDeclaration))
      .flatMap(({ name, members }) => (name.text === target ? members.filter((member) => !isInternal(member)) : []))
      .map((member) => ({ name: member.name?.getText().replaceAll("'", '') ?? '', doc: docOf(member), path, member })),
  )
  return all.sort((a, b) => (a.name < b.name ? -1 : 1))
}

function docOf(node: ts.Node): string {
  const comment = ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc)?.comment
  return ts.getTextOfJSDocComment(comment)?.replace(/\s*\n\s*/g, ' ') ?? ''
}

/** The public members of the service's class or interface, where its own package declares that. */
function serviceSignature({ member, path }: Declared, sources: Sources): string {
  const type = ts.isPropertySignature(member) ? member.type?.getText() : undefined
  const folder = path.slice(0, path.indexOf('/src/') + 1)
  const shape = [...sources]
    .flatMap(([other, source]) => (other.startsWith(folder) ? [...source.statements] : []))
    .filter((node): node is Shape => ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node))
    .find(({ name }) => name?.text === type)
  if (!shape) return member.getText()
  const hidden = ts.ModifierFlags.NonPublicAccessibilityModifier | ts.ModifierFlags.Static
  const members = [...shape.members]
    .flatMap((node): ts.NamedDeclaration[] =>
      ts.isConstructorDeclaration(node) ? node.parameters.filter((parameter) => parameter.modifiers) : [node],
    )
    .filter((node) => !(ts.getCombinedModifierFlags(node) & hidden))
    .map((node) => `${docOf(node) && `  /** ${docOf(node)} */\n`}  ${signatureOf(node)}\n`)
  return `interface ${type} {\n${members.join('')}}`
}

function signatureOf(node: ts.NamedDeclaration): string {
  const value = ts.isPropertyDeclaration(node) && !node.type ? node.initializer : undefined
  const callable = value && ts.isArrowFunction(value) ? value : ts.isMethodDeclaration(node) ? node : undefined
  const upTo = (end: number, from: ts.Node): string => from.getText().slice(0, end - from.getStart())
  if (callable?.type) {
    const head = upTo(callable.type.end, callable).replace(/^async /, '')
    return callable === value ? `${node.name?.getText()}${head}` : head
  }
  return upTo(((ts.isPropertyDeclaration(node) || ts.isAccessor(node)) && node.type?.end) || node.end, node)
}

export const cordisCatalog = page(CORDIS_CATALOG, () =>
  renderCordisCatalog(new Map(find('packages/*/*/src/**/*.ts').map((path) => [path, parse(join(ROOT, path))]))),
)

await main(import.meta, [cordisCatalog])

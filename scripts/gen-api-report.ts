// Writes docs/api.md: all that the package exports, so that a removal shows. Refuses a signature that names a type which is not exported.
import { relative } from 'node:path'
import ts from 'typescript'
import { ENTRIES } from './bundle/entries.ts'
import { compilerOptions, cordisAugmentations, isInternal } from './compiler.ts'
import { assertNone, main, page } from './gates/gate.ts'
import { code, fence } from './gates/markdown.ts'
import { SIGNATURES } from './gen-cordis-catalog.ts'
import { ROOT } from './root.ts'

export const API_REPORT = 'docs/api.md'

const isOwn = (node: ts.Node): boolean => !node.getSourceFile().fileName.includes('/node_modules/')
const HIDDEN = ts.ModifierFlags.NonPublicAccessibilityModifier | ts.ModifierFlags.Static

function isPrivate(node: ts.Node): boolean {
  if (ts.isClassElement(node))
    return isInternal(node) || ts.isConstructorDeclaration(node) || (ts.getCombinedModifierFlags(node) & HIDDEN) !== 0
  return isInternal(node)
}

export function renderApiReport(entries: Record<string, string>): string[] {
  const program = ts.createProgram(Object.values(entries), compilerOptions())
  const checker = program.getTypeChecker()
  const resolved = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
  const modules = Object.entries(entries).map(([name, file]) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file) as ts.SourceFile) as ts.Symbol
    return { name, exports: checker.getExportsOfModule(module).sort((a, b) => (a.name < b.name ? -1 : 1)) }
  })
  const exported = new Set(modules.flatMap(({ exports }) => exports.map(resolved)))

  const [seen, missing] = [new Set(exported), [] as string[]]
  function visit(node: ts.Node): void {
    if (isPrivate(node) || ts.isBlock(node)) return
    const name = ts.isTypeReferenceNode(node)
      ? node.typeName
      : ts.isExpressionWithTypeArguments(node)
        ? node.expression
        : undefined
    const named = name && checker.getSymbolAtLocation(name)
    const symbol = named && resolved(named)
    const [declaration] = symbol?.declarations ?? []
    if (
      symbol &&
      declaration &&
      isOwn(declaration) &&
      !ts.isTypeParameterDeclaration(declaration) &&
      !seen.has(symbol)
    ) {
      seen.add(symbol)
      missing.push(
        `${relative(ROOT, declaration.getSourceFile().fileName)}: ${symbol.name} is in a public signature, so export it.`,
      )
      symbol.declarations?.forEach(visit)
    }
    ts.forEachChild(node, visit)
  }
  const shapes = [...exported].flatMap(({ declarations = [] }) =>
    declarations.filter((node) => isOwn(node) && !ts.isSourceFile(node)),
  )
  for (const node of [...shapes, ...program.getSourceFiles().filter(isOwn).flatMap(cordisAugmentations)]) visit(node)
  assertNone(missing)

  const printer = ts.createPrinter({ removeComments: true, omitTrailingSemicolon: true })
  const typeText = (symbol: ts.Symbol): string =>
    checker.typeToString(checker.getTypeOfSymbol(symbol), undefined, ts.TypeFormatFlags.NoTruncation)
  function describe(alias: ts.Symbol): string {
    const symbol = resolved(alias)
    const [node] = symbol.declarations ?? []
    if (!node || !isOwn(node)) return `${alias.name}: that of Cordis`
    if (
      ts.isSourceFile(node) ||
      (ts.isClassDeclaration(node) && alias.name !== symbol.name && /^[a-z]/.test(alias.name))
    )
      return `${alias.name}: Plugin`
    if (symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface)) {
      const members = checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol))
      const lines = members
        .filter(({ declarations = [] }) => declarations.some((one) => isOwn(one) && !isPrivate(one)))
        .map((member) => `  ${member.name}${member.flags & ts.SymbolFlags.Optional ? '?' : ''}: ${typeText(member)}\n`)
      return `interface ${alias.name} {\n${lines.join('')}}`
    }
    if (!ts.isTypeAliasDeclaration(node)) return `${alias.name}: ${typeText(symbol)}`
    return `type ${alias.name} = ${printer.printNode(ts.EmitHint.Unspecified, node.type, node.getSourceFile()).replace(/\s+/g, ' ')}`
  }
  return [
    '# The API',
    'All that `belay-agent` exports. [Building a host](build-a-host.md) shows how it is used, and your editor has the comments.',
    ...modules.flatMap(({ name, exports }) => [
      `## ${code(name === 'index' ? 'belay-agent' : `belay-agent/${name}`)}`,
      fence(SIGNATURES, exports.map(describe).join('\n')),
    ]),
  ]
}

export const apiReport = page(API_REPORT, () => renderApiReport(ENTRIES))

await main(import.meta, [apiReport])

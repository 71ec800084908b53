import { join } from 'node:path'
import ts from 'typescript'
import { ROOT } from './root.ts'

/** The repository's compiler settings. */
export function compilerOptions(): ts.CompilerOptions {
  const file = join(ROOT, 'tsconfig.base.json')
  const { config } = ts.readConfigFile(file, ts.sys.readFile)
  return ts.parseJsonConfigFileContent({ ...config, files: [] }, ts.sys, ROOT, {}, file).options
}

export function parse(file: string, text = ts.sys.readFile(file) ?? ''): ts.SourceFile {
  return ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true)
}

/** Every string that names a module: in imports and exports, `import()`, and `declare module`. */
export function moduleNames(source: ts.SourceFile): ts.StringLiteralLike[] {
  const names: ts.StringLiteralLike[] = []
  const visit = (node: ts.Node): void => {
    const name = moduleNamedBy(node)
    if (name && ts.isStringLiteralLike(name)) names.push(name)
    ts.forEachChild(node, visit)
  }
  visit(source)
  return names
}

function moduleNamedBy(node: ts.Node): ts.Node | undefined {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier
  if (ts.isModuleDeclaration(node)) return node.name
  if (ts.isExternalModuleReference(node)) return node.expression
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) return node.argument.literal
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) return node.arguments[0]
}

/** The `declare module 'cordis'` blocks of a file, which hold its services and events. */
export function cordisAugmentations(source: ts.SourceFile): ts.ModuleBlock[] {
  return source.statements
    .filter(ts.isModuleDeclaration)
    .flatMap(({ name, body }) => (name.text === 'cordis' && body && ts.isModuleBlock(body) ? [body] : []))
}

/** It serves Belay's own plugins, and is no part of the public API. */
export function isInternal(node: ts.Node): boolean {
  return ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal')
}

import { mkdirSync, writeFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { dirname, join, relative } from 'node:path'
import ts from 'typescript'
import manifest from '../../package.json' with { type: 'json' }
import { compilerOptions, cordisAugmentations, moduleNames, parse } from '../compiler.ts'
import { ROOT } from '../root.ts'
import { ENTRIES } from './entries.ts'

/**
 * The types come twice. `shared` ones import the builder's Cordis. Its declarations do not resolve under `moduleResolution:
 * nodenext`, so such a project gets `standalone` ones, with a copy that does.
 */
type Flavour = 'shared' | 'standalone'

/**
 * Writes the library's types, and returns the files that they were made of. Each declaration file that they reach,
 * a dependency's too, is copied with its imports made relative. Merging them into one would lose `declare module`.
 */
export function writeTypes(dist: string): string[] {
  const options = { ...compilerOptions(), noEmit: false, declaration: true, emitDeclarationOnly: true, noCheck: true }
  const program = ts.createProgram(Object.values(ENTRIES), options)
  const sources = program.getSourceFiles().filter((source) => !source.isDeclarationFile)
  const services = sources.filter((source) => cordisAugmentations(source).length > 0).map(({ fileName }) => fileName)
  const declarations = new Map<string, string>()

  for (const flavour of ['shared', 'standalone'] as const) {
    const link = (from: string, file: string): string =>
      `./${relative(dirname(from), join(dist, placeOf(file, flavour))).replaceAll('\\', '/')}.js`
    const isBuilders = (name: string): boolean =>
      name in manifest.peerDependencies && (name !== 'cordis' || flavour === 'shared')
    const reached = new Set([...Object.values(ENTRIES), ...services])
    for (const file of reached) {
      const copy = join(dist, `${placeOf(file, flavour)}.d.ts`)
      let text = declarations.get(file) ?? declarationOf(program, file)
      declarations.set(file, text)
      for (const name of moduleNames(parse(copy, text)).reverse()) {
        if (isBuiltin(name.text) || isBuilders(name.text)) continue
        const target = ts.resolveModuleName(name.text, file, options, ts.sys).resolvedModule?.resolvedFileName
        if (!target || !/\.[cm]?ts$/.test(target))
          throw new Error(`The types of ${file} import ${name.text}, which has none. Keep it out of exports.`)
        reached.add(target)
        text = `${text.slice(0, name.getStart())}'${link(copy, target)}'${text.slice(name.end)}`
      }
      // Checking typebox's own declarations would cost a project without `skipLibCheck` half a minute.
      if (file.includes('/typebox/')) text = `// @ts-nocheck\n${text}`
      mkdirSync(dirname(copy), { recursive: true })
      // Every copy is an ES module, and schemastery's global must not clash with that of a user's own copy.
      writeFileSync(
        copy,
        text.replace(/^export = /m, 'export default ').replace(/\bSchemastery\b/g, 'BelaySchemastery'),
      )
    }

    for (const [name, entry] of Object.entries(ENTRIES)) {
      const index = join(dist, flavour === 'shared' ? '' : 'types/standalone', `${name}.d.ts`)
      const imports = services.map((file) => `import '${link(index, file)}'\n`).join('')
      writeFileSync(index, `/// <reference types="node" />\n${imports}export * from '${link(index, entry)}'\n`)
    }
  }
  return [...declarations.keys()]
}

function declarationOf(program: ts.Program, file: string): string {
  const source = program.getSourceFile(file)
  if (!source || source.isDeclarationFile) return ts.sys.readFile(file) ?? ''
  let text = ''
  const [problem] = program.emit(source, (_, written) => {
    text = written
  }).diagnostics
  if (problem) throw new Error(`${file}: ${ts.flattenDiagnosticMessageText(problem.messageText, '\n')}`)
  return text
}

/** Where a file's copy goes, without its extension. No folder is named `node_modules`, which npm would not pack. */
function placeOf(file: string, flavour: Flavour): string {
  const path = relative(ROOT, file).replaceAll('\\', '/')
  const place = path.replace(/^node_modules\/\.pnpm\/([^/_]+)[^/]*\/node_modules\/(@[^/]+\/)?[^/]+/, '$1')
  return `types/${place === path ? `${flavour}/` : ''}${place.replace(/(\.d)?\.[cm]?ts$/, '')}`
}

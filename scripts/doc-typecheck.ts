// Compiles every TypeScript fence of the Markdown files, each as a module of its own beside its page.
import { join } from 'node:path'
import ts from 'typescript'
import { compilerOptions } from './compiler.ts'
import { type Document, lineOf, readDocuments } from './gates/documents.ts'
import { assertNone, type Gate, main } from './gates/gate.ts'
import { API_REPORT } from './gen-api-report.ts'
import { CORDIS_CATALOG, SIGNATURES } from './gen-cordis-catalog.ts'
import { ROOT } from './root.ts'

/** Also in forms such as `TS`, `ts{2}`, `ts:file.ts`, `{.ts}` and `language-typescript`. */
const TYPESCRIPT = /^[{.\s]*(?:language-)?(?:typescript|[cm]?ts(x)?)(?![a-z\d])/i

interface Fence {
  path: string
  line: number
  text: string
}

export function typeProblems(documents: Document[]): string[] {
  const fences = new Map<string, Fence>()
  for (const { path, nodes } of documents) {
    for (const node of nodes.filter((node) => node.type === 'code')) {
      const info = [node.lang, node.meta].join(' ').trim()
      const language = TYPESCRIPT.exec(info)
      if (!language || ([CORDIS_CATALOG, API_REPORT].includes(path) && info === SIGNATURES)) continue
      const file = join(ROOT, `${path}.${lineOf(node)}.${language[1] ? 'tsx' : 'ts'}`).replaceAll('\\', '/')
      fences.set(file, { path, line: lineOf(node), text: node.value })
    }
  }

  const options = { ...compilerOptions(), moduleDetection: ts.ModuleDetectionKind.Force, jsx: ts.JsxEmit.Preserve }
  const host = ts.createCompilerHost(options)
  host.readFile = (file) => fences.get(file)?.text ?? ts.sys.readFile(file)
  const program = ts.createProgram([...fences.keys()], options, host)
  return [...fences].flatMap(([file, { path, line }]) => {
    const source = program.getSourceFile(file)
    if (!source) return [`${path}:${line}: the compiler could not read this fence.`]
    const problems = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)]
    return problems.map(({ start = 0, messageText }) => {
      const within = source.getLineAndCharacterOfPosition(start).line + 1
      return `${path}:${line + within}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`
    })
  })
}

export const docTypecheck: Gate = () => assertNone(typeProblems(readDocuments()))

await main(import.meta, [docTypecheck], ['check'])

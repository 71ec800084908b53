// What a source file defines at its top level, from its syntax tree.
import type { SgNode } from '@ast-grep/napi'

export interface Definition {
  name: string
  line: number
  exported: boolean
  /** Absent unless it is a function. */
  body?: Body
}

export interface Body {
  /** The kinds of its statements. Copies have the same shape, and that is far cheaper to read than the tokens. */
  shape: string
  /** What it calls, if all that it does is hand on its parameters. */
  forwardsTo?: string
  read(): TokenizedBody
}

export interface TokenizedBody {
  /** Its tokens, with the function's own names numbered, so that a copy under other names has the same ones. */
  tokens: string[]
  /** The function uses no other name from its file, so a copy in another file behaves the same. */
  selfContained: boolean
}

interface Found extends Omit<Definition, 'body'> {
  node?: SgNode
}

/** What differs between the JavaScript and Python syntax trees. */
interface Syntax {
  definitions(root: SgNode): Found[]
  imports: string[]
  /** The kinds of node that bind a name inside a function, each with the field that holds the name. */
  bindings: Record<string, string>
  call: string
}

const LANGUAGES: [RegExp, string][] = [
  [/\.[cm]?ts$/, 'TypeScript'],
  [/\.tsx$/, 'Tsx'],
  [/\.([cm]?js|jsx)$/, 'JavaScript'],
  [/\.py$/, 'python'],
]

export function languageOf(path: string): string | undefined {
  return /\.(d\.[cm]?ts|min\.js)$/.test(path) ? undefined : LANGUAGES.find(([ending]) => ending.test(path))?.[1]
}

const kindOf = (node: SgNode | null | undefined): string => String(node?.kind() ?? '')
const named = (node: SgNode | null | undefined): SgNode[] =>
  node?.children().filter((inner) => inner.isNamed() && kindOf(inner) !== 'comment') ?? []
const ofKinds = (node: SgNode, kinds: string[]): SgNode[] =>
  node.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } })
const lineOf = (node: SgNode): number => node.range().start.line + 1
const isFunction = (node: SgNode | null): boolean =>
  /^(arrow_function|function_expression|(generator_)?function(_declaration)?)$/.test(kindOf(node))

/** The names that an import or an export lists. One that an exported function only uses is not among them. */
function namesOutsideBodies(node: SgNode): string[] {
  const kind = kindOf(node)
  if (kind === 'identifier' || kind === 'shorthand_property_identifier') return [node.text()]
  return isFunction(node) || /^(method_definition|class_body)$/.test(kind)
    ? []
    : node.children().flatMap(namesOutsideBodies)
}

const SCRIPT: Syntax = {
  imports: ['import_statement'],
  bindings: { variable_declarator: 'name', arrow_function: 'parameter', for_in_statement: 'left' },
  call: 'call_expression',
  definitions(root) {
    const listed = new Set<string>()
    const found = named(root).flatMap((statement): Found[] => {
      const exported = kindOf(statement) === 'export_statement'
      const declaration = exported ? statement.field('declaration') : statement
      const assigns = /^(module\.)?exports\b/.test(statement.text())
      if ((exported && !declaration && !statement.field('source')) || assigns) {
        for (const name of namesOutsideBodies(statement)) listed.add(name)
      }
      const declarators = /^(lexical|variable)_declaration$/.test(kindOf(declaration))
        ? named(declaration)
        : [declaration]
      return declarators.flatMap((one) => {
        const name = /function_declaration$|class_declaration$|declarator$/.test(kindOf(one))
          ? one?.field('name')
          : null
        const value = one?.field('value') ?? one
        if (!name) return []
        const names = kindOf(name).endsWith('pattern')
          ? ofKinds(name, ['identifier', 'shorthand_property_identifier_pattern'])
          : [name]
        // A default export is imported under any name, so nothing can be said of its use.
        const byName = exported && !/^export\s+default\b/.test(statement.text())
        return names.map((each) => ({
          name: each.text(),
          line: lineOf(each),
          exported: byName,
          node: value && isFunction(value) ? value : undefined,
        }))
      })
    })
    return found.map((one) => ({ ...one, exported: one.exported || listed.has(one.name) }))
  },
}

const PYTHON: Syntax = {
  imports: ['import_statement', 'import_from_statement'],
  bindings: { assignment: 'left', for_statement: 'left', for_in_clause: 'left' },
  call: 'call',
  definitions: (root) =>
    named(root).flatMap((statement): Found[] => {
      // A decorator registers a function somewhere, or changes what it does. Only its name is certain.
      const inner =
        statement.field('definition') ??
        (kindOf(statement) === 'expression_statement' ? named(statement)[0] : statement)
      const defined = kindOf(inner).endsWith('_definition') ? inner?.field('name') : null
      const name = kindOf(inner) === 'assignment' ? inner?.field('left') : defined
      if (!name) return []
      const plain = inner === statement
      const node = plain && kindOf(inner) === 'function_definition' ? inner : undefined
      return [{ name: name.text(), line: lineOf(name), exported: plain && !name.text().startsWith('_'), node }]
    }),
}

const FILE_RELATIVE_NAMES = ['__dirname', '__filename', '__file__', 'import', 'require']

let parser: Promise<typeof import('@ast-grep/napi')> | undefined

async function loadParser(): Promise<typeof import('@ast-grep/napi')> {
  const [napi, { default: python }] = await Promise.all([import('@ast-grep/napi'), import('@ast-grep/lang-python')])
  napi.registerDynamicLanguage({ python })
  return napi
}

export async function outline(path: string, text: string): Promise<Definition[]> {
  const language = languageOf(path)
  if (!language) return []
  parser ??= loadParser()
  const root = (await parser).parse(language, text).root()
  const syntax = language === 'python' ? PYTHON : SCRIPT
  const found = syntax.definitions(root)
  const imported = ofKinds(root, syntax.imports).flatMap(namesOutsideBodies)
  const moduleNames = new Set([...imported, ...found.map(({ name }) => name), ...FILE_RELATIVE_NAMES])
  return found.map(({ node, ...definition }) => {
    let body: Body | undefined
    return {
      ...definition,
      // Computed lazily, because most bodies are never compared.
      get body() {
        body ??= node && readBody(node, definition.name, syntax, moduleNames)
        return body
      },
    }
  })
}

function readBody(node: SgNode, name: string, syntax: Syntax, moduleNames: Set<string>): Body {
  const parameters = named(node.field('parameters'))
    .concat(node.field('parameter') ?? [])
    .map(untyped)
  const block = node.field('body')
  const statements = named(block).filter((one) => kindOf(one) !== 'empty_statement' && !isDocstring(one))
  let tokenized: TokenizedBody | undefined
  return {
    shape: [parameters.length, ...statements.map(kindOf)].join(' '),
    forwardsTo: forwardedCall(block, parameters, syntax),
    read: () => (tokenized ??= tokenize(node, name, parameters, syntax, moduleNames)),
  }
}

function tokenize(
  node: SgNode,
  name: string,
  parameters: SgNode[],
  syntax: Syntax,
  moduleNames: Set<string>,
): TokenizedBody {
  const own = new Set([name, ...parameters.map((one) => one.text())])

  // Each node method calls native code, which takes most of an audit's time, so each is called only once.
  const leaves: { text: string; kind: string; parent?: string }[] = []
  const collect = (one: SgNode, parent?: string): void => {
    const kind = kindOf(one)
    if (/^(comment|type_annotation|type_arguments|type|;)$/.test(kind)) return
    if (kind === 'expression_statement' && isDocstring(one)) return
    // A punctuation node's kind is also its text, which saves a native call.
    if (/^\W+$/.test(kind)) return void leaves.push({ text: kind, kind })
    if (kind === 'string' && !one.text().includes('{'))
      return void leaves.push({ text: one.text().replaceAll("'", '"'), kind })
    const bound = Object.hasOwn(syntax.bindings, kind) && one.field(syntax.bindings[kind] as string)
    if (bound) own.add(bound.text())
    const inner = /^(property_)?identifier$/.test(kind) ? [] : one.children()
    for (const each of inner) collect(each, kind)
    // Python's blocks have no brackets, and without their end two nestings would look alike.
    if (kind === 'block') leaves.push({ text: '}', kind })
    if (inner.length === 0) leaves.push({ text: one.text(), kind, parent })
  }
  for (const part of [...parameters, node.field('body') ?? []].flat()) collect(part)

  const numbers = new Map<string, string>()
  const tokens: string[] = /^async\b/.test(node.text()) ? ['async'] : []
  let selfContained = true
  for (const { text, kind, parent } of leaves) {
    const isVariable = /^(identifier|import|shorthand_property_identifier)$/.test(kind) && tokens.at(-1) !== '.'
    const isOwn = isVariable && kind === 'identifier' && own.has(text) && parent !== 'keyword_argument'
    if (isVariable && !own.has(text) && moduleNames.has(text)) selfContained = false
    if (isOwn && !numbers.has(text)) numbers.set(text, `#${numbers.size}`)
    tokens.push((isOwn && numbers.get(text)) || text)
  }
  return { tokens, selfContained }
}

const isDocstring = (node: SgNode): boolean =>
  kindOf(node) === 'expression_statement' && kindOf(named(node)[0]) === 'string'

/** A parameter without its type. One with a default keeps that, so it never equals a bare argument. */
function untyped(parameter: SgNode): SgNode {
  const typed = /^(required|optional|typed)_parameter$/.test(kindOf(parameter)) && !parameter.field('value')
  return (typed && (parameter.field('pattern') ?? named(parameter)[0])) || parameter
}

function forwardedCall(block: SgNode | null, parameters: SgNode[], syntax: Syntax): string | undefined {
  let node: SgNode | null | undefined = block
  while (/^(statement_block|block|return_statement|expression_statement|await(_expression)?)$/.test(kindOf(node))) {
    const inner: SgNode[] = named(node).filter((one) => !isDocstring(one))
    node = inner.length === 1 ? inner[0] : undefined
  }
  const callee = kindOf(node) === syntax.call ? node?.field('function')?.text() : undefined
  const passed = named(node?.field('arguments')).map((one) => one.text())
  const same = parameters.length > 0 && passed.join() === parameters.map((one) => one.text()).join()
  return same && callee && /^[\w$.]+$/.test(callee) && !passed.includes(callee.split('.')[0] ?? '') ? callee : undefined
}

// The dependencies that a manifest names. Each is parsed whole, so a bump or a reordering shows as no change.
import { posix } from 'node:path'
import { linesOf } from './lines.ts'

type Table = Record<string, unknown>

export type Ecosystem = 'npm' | 'python' | 'go' | 'cargo' | 'ruby' | 'php'

interface Format {
  ecosystem: Ecosystem
  file: RegExp
  /** Throws if the text does not parse. Packages of the same repository are left out. */
  parse(text: string): string[] | Promise<string[]>
}

const table = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {})
const at = (root: unknown, path: string): unknown => path.split('.').reduce((outer, key) => table(outer)[key], root)
const values = (value: unknown): unknown[] => Object.values(table(value))
const entriesOf = (...tables: unknown[]): [string, unknown][] => tables.flatMap((one) => Object.entries(table(one)))
const isLocal = (spec: unknown): boolean => 'path' in table(spec) || table(spec).workspace === true
const toml = async (text: string): Promise<unknown> => (await import('smol-toml')).parse(text)

function json(text: string): Table {
  const value: unknown = JSON.parse(text)
  if (table(value) !== value || Array.isArray(value)) throw new Error('it is not a JSON object')
  return value as Table
}

/** The name in a Python requirement, in the normal form that makes `Foo_Bar` and `foo-bar` one package. */
function requirement(line: string): string {
  const name = /^[A-Za-z0-9][\w.-]*(?=\s*($|[[(<>=!~;@]|--))/.exec(line.trim())?.[0]
  if (!name) throw new Error(`"${line.slice(0, 60)}" is not a requirement`)
  return name.toLowerCase().replace(/[-_.]+/g, '-')
}

function requirements(text: string): string[] {
  const lines = linesOf(text.replace(/\\(\r\n?|\n)/g, ' '))
  return lines.flatMap((raw) => {
    const line = raw.replace(/(^|\s)#.*/, '').trim()
    const url = /^(?:-e\s*|--editable[\s=]*)?([\w+]+:\/\/\S+)/.exec(line)?.[1]
    if (url)
      return url.startsWith('file:') ? [] : (/[#&]egg=([\w.-]+)/.exec(url)?.[1] ?? url.replace(/(@[^@/]*)?(#.*)?$/, ''))
    return line === '' || /^[-./]|^[\w.-]+\//.test(line) ? [] : requirement(line)
  })
}

async function pyproject(text: string): Promise<string[]> {
  const root = await toml(text)
  const groups = ['project.optional-dependencies', 'dependency-groups', 'tool.pdm.dev-dependencies']
  const lists = [
    at(root, 'project.dependencies'),
    at(root, 'tool.uv.dev-dependencies'),
    ...groups.flatMap((key) => values(at(root, key))),
  ]
  const poetry = at(root, 'tool.poetry')
  const named = entriesOf(
    ...[poetry, ...values(at(poetry, 'group'))].map((group) => at(group, 'dependencies')),
    at(poetry, 'dev-dependencies'),
  )
  const lines = [
    ...lists.flatMap(values),
    ...named.flatMap(([name, spec]) => (name === 'python' || isLocal(spec) ? [] : name)),
  ]
  return lines.flatMap((line) => (typeof line === 'string' ? requirements(line) : []))
}

async function cargo(text: string): Promise<string[]> {
  const root = await toml(text)
  const scopes = [root, at(root, 'workspace'), ...values(at(root, 'target'))]
  const tables = scopes.flatMap((scope) => ['', 'dev-', 'build-'].map((kind) => at(scope, `${kind}dependencies`)))
  return entriesOf(...tables).flatMap(([name, spec]) => (isLocal(spec) ? [] : String(at(spec, 'package') ?? name)))
}

function goMod(text: string): string[] {
  const names: string[] = []
  let block: string | undefined
  for (const raw of text.split('\n')) {
    const words = raw
      .replace(/\/\/.*/, '')
      .replace(/[()]/g, ' $& ')
      .trim()
      .split(/\s+/)
    const [directive, name, version] = block ? [block, ...words] : words
    if (words[0] === ')') block = undefined
    else if (name === '(') block = version === ')' ? undefined : directive
    else if (directive === 'require' && name) {
      if (!version) throw new Error(`${name} has no version`)
      // An indirect requirement is the toolchain's record of what the direct ones need. A major version is a bump.
      if (!/\/\/\s*indirect\b/.test(raw)) names.push(name.replaceAll('"', '').replace(/\/v\d+$/, ''))
    }
  }
  if (block) throw new Error(`the ${block} block is not closed`)
  return names
}

function gemfile(text: string): string[] {
  const code = text.replace(/^=begin\b[\s\S]*?^=end\b/gm, '')
  return [...code.matchAll(/^[ \t]*gem[ \t(]+(["'])([^"'\n]*)(\1?)([^#\n]*)/gm)].flatMap(
    ([, , name = '', closed, rest = '']) => {
      if (!closed) throw new Error(`the name "${name.trim()}" has no closing quote`)
      return /\bpath\b/.test(rest) ? [] : name
    },
  )
}

const FORMATS: Format[] = [
  {
    ecosystem: 'npm',
    file: /(^|\/)package\.json$/,
    parse(text) {
      const root = json(text)
      const named = entriesOf(root.dependencies, root.devDependencies, root.optionalDependencies, root.peerDependencies)
      return named.flatMap(([name, spec]) => (/^(workspace|file|link|portal):/.test(String(spec)) ? [] : name))
    },
  },
  {
    ecosystem: 'python',
    file: /(^|\/)(([\w-]+[-_.])?requirements([-_.][\w-]+)?|requirements\/[\w-]+)\.txt$/,
    parse: requirements,
  },
  { ecosystem: 'python', file: /(^|\/)pyproject\.toml$/, parse: pyproject },
  { ecosystem: 'go', file: /(^|\/)go\.mod$/, parse: goMod },
  { ecosystem: 'cargo', file: /(^|\/)Cargo\.toml$/, parse: cargo },
  { ecosystem: 'ruby', file: /(^|\/)Gemfile$/, parse: gemfile },
  {
    ecosystem: 'php',
    file: /(^|\/)composer\.json$/,
    // A name without a vendor is the platform itself, such as `php` or `ext-json`.
    parse: (text) =>
      ['require', 'require-dev']
        .flatMap((key) => Object.keys(table(json(text)[key])))
        .filter((name) => name.includes('/')),
  },
]

export function ecosystemOf(path: string): Ecosystem | undefined {
  return FORMATS.find(({ file }) => file.test(path))?.ecosystem
}

/** The names that the manifest at `path` depends on, or why it does not parse. No text stands for no file. */
export async function dependenciesOf(
  path: string,
  text: string | undefined,
): Promise<{ names: string[] } | { problem: string }> {
  try {
    const format = FORMATS.find(({ file }) => file.test(path))
    return { names: format && text !== undefined ? [...new Set(await format.parse(text))] : [] }
  } catch (error) {
    return { problem: `${posix.basename(path)} does not parse: ${(error as Error).message.split('\n')[0]}` }
  }
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z\d]+/g) ?? []

/** Returns a function that gives the line on which a manifest names a dependency, counted from 1. */
export function dependencyLocator(text: string): (name: string) => number {
  const lines = linesOf(text)
  const linesByWord = new Map<string, number[]>()
  for (const [index, line] of lines.entries()) {
    for (const word of wordsOf(line)) {
      const found = linesByWord.get(word) ?? []
      found.push(index)
      linesByWord.set(word, found)
    }
  }
  return (name) => {
    // Only the lines with the name's rarest word are searched, so that a long manifest is not read once for each name.
    const [candidates = []] = wordsOf(name)
      .map((word) => linesByWord.get(word) ?? [])
      .sort((a, b) => a.length - b.length)
    if (candidates.length <= 1) return (candidates[0] ?? 0) + 1
    const pattern = name.replace(/[^\w-]/g, '\\$&').replace(/[-_]|\\\./g, '[-_.]+')
    const asKey = new RegExp(`"${pattern}"\\s*:`)
    const asWord = new RegExp(`^(?!\\s*(#|//))(.*[\\s"'=.])?${pattern}($|[^\\w.-]|\\.\\w+\\s*=)`, 'i')
    const matches = (expression: RegExp) => (index: number) => expression.test(lines[index] ?? '')
    return (candidates.findLast(matches(asKey)) ?? candidates.find(matches(asWord)) ?? 0) + 1
  }
}

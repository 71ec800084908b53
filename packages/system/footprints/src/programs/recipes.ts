// Reads the plain parts of a Makefile or a justfile: variables, targets, what each needs, and its lines of shell.

export type Dialect = 'make' | 'just'

interface Recipe {
  needs: string[]
  /** The names of a just recipe's parameters. */
  parameters: string[]
  lines: string[]
}

export interface Recipes {
  dialect: Dialect
  /** A variable that is set under a condition has several values. */
  variables: Map<string, string[]>
  /** In the order of the file. The first is the default. */
  targets: Map<string, Recipe>
}

/** Stands for what only the real program can work out. */
export const UNKNOWN = '${__recipe}'
const MAX_VALUES = 4
const MAX_DEPTH = 8
const MAX_LINE = 10_000

/** Make's functions nest, and three levels are read. */
const REFERENCES = {
  make: /\$(?:\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)|\{([^{}]*)\}|.)/g,
  just: /\{\{\s*(.*?)\s*\}\}/g,
}

const ASSIGNMENT = /^\s*(?:export\s+|override\s+)?([\w.-]+)\s*(\+|\?|:{0,2})=\s*(.*)$/
const TARGET = /^@?([^\s:=#][^:=#]*(?:=[^:#]*)?)::?(?!=)([^#;]*)(?:;(.*))?/

export function readRecipes(text: string, dialect: Dialect): Recipes {
  const result: Recipes = { dialect, variables: new Map(), targets: new Map() }
  let current: Recipe[] = []
  let conditions = 0
  for (const line of text
    .replace(/^\uFEFF/, '')
    .replace(/\\\r?\n\s*/g, ' ')
    .split(/\r?\n/)) {
    if (dialect === 'make' ? line.startsWith('\t') : /^\s+\S/.test(line)) {
      for (const recipe of current) recipe.lines.push(line.replace(/^[\s@+-]+/, ''))
      continue
    }
    conditions += Number(/^\s*ifn?(eq|def)\b/.test(line)) - Number(/^\s*endif\b/.test(line))
    const [, variable, operator, value = ''] = ASSIGNMENT.exec(line) ?? []
    const [, head, needs = '', inline] = (variable === undefined && TARGET.exec(line)) || []
    if (variable !== undefined) {
      const earlier = result.variables.get(variable) ?? []
      const own =
        dialect === 'just' ? (/^(["'])(.*)\1\s*$/.exec(value)?.[2] ?? '{{…}}') : value.replace(/\s*#.*/, '').trim()
      const added = operator === '+' ? (earlier.length > 0 ? earlier : ['']).map((start) => `${start} ${own}`) : [own]
      if (operator !== '?' || earlier.length === 0)
        result.variables.set(variable, [...(conditions > 0 ? earlier : []), ...added].slice(-MAX_VALUES))
    } else if (head !== undefined) {
      const [first = '', ...others] = head.trim().split(/\s+/)
      current = (dialect === 'make' ? [first, ...others] : [first]).map((name) => {
        const recipe = result.targets.get(name) ?? { needs: [], parameters: [], lines: [] }
        recipe.needs.push(...(needs.match(/[^\s()|&"']+/g) ?? []))
        if (dialect === 'just') recipe.parameters = others.map((word) => word.replace(/^[$*+]+|=.*/g, ''))
        if (inline) recipe.lines.push(inline.replace(/^[\s@+-]+/, ''))
        result.targets.set(name, recipe)
        return recipe
      })
    }
  }
  return result
}

/** The shell text that a line of a recipe may become: one for each value of the variables that have several. */
export function expansions(line: string, { dialect, variables }: Recipes): string[] {
  function expand(text: string, choice: number, room: { left: number }, depth = 0): string {
    room.left -= text.length + 1
    if (depth > MAX_DEPTH || room.left < 0) return UNKNOWN
    return text.replace(REFERENCES[dialect], (all, first?: string, second?: unknown) => {
      const name = first ?? (typeof second === 'string' ? second : '')
      const values = variables.get(name)
      if (values) return expand(values[Math.min(choice, values.length - 1)] ?? '', choice, room, depth + 1)
      return all === '$$' ? '$' : (/^shell (?:which|command -v) ([\w-]+)/.exec(name)?.[1] ?? UNKNOWN)
    })
  }
  return [...new Set(Array.from({ length: MAX_VALUES }, (_, choice) => expand(line, choice, { left: MAX_LINE })))]
}

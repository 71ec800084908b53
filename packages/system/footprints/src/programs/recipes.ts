// Reads the plain parts of a Makefile or a justfile: variables, targets, what each needs, and its lines of shell.

export interface Recipe {
  needs: string[]
  /** The names of a just recipe's parameters. */
  parameters: string[]
  lines: string[]
}

export interface Recipes {
  variables: Map<string, string>
  /** In the order of the file. The first is the default. */
  targets: Map<string, Recipe>
}

const ASSIGNMENT = /^(?:export\s+|override\s+)?([\w.-]+)\s*(\+|\?|:{0,2})=\s*(.*)$/
const TARGET = /^@?([^\s:=#][^:=#]*(?:=[^:#]*)?)::?(?!=)([^#;]*)(?:;(.*))?/

export function readRecipes(text: string, dialect: 'make' | 'just'): Recipes {
  const result: Recipes = { variables: new Map(), targets: new Map() }
  let current: Recipe[] = []
  for (const line of text
    .replace(/^\uFEFF/, '')
    .replace(/\\\r?\n\s*/g, ' ')
    .split(/\r?\n/)) {
    if (dialect === 'make' ? line.startsWith('\t') : /^\s+\S/.test(line)) {
      for (const recipe of current) recipe.lines.push(line.replace(/^[\s@+-]+/, ''))
      continue
    }
    const [, variable, operator, value = ''] = ASSIGNMENT.exec(line) ?? []
    const [, head, needs = '', inline] = (variable === undefined && TARGET.exec(line)) || []
    if (variable !== undefined) {
      const earlier = result.variables.get(variable)
      const own =
        dialect === 'just' ? (/^(["'])(.*)\1\s*$/.exec(value)?.[2] ?? '{{…}}') : value.replace(/\s*#.*/, '').trim()
      result.variables.set(
        variable,
        operator === '+' ? `${earlier ?? ''} ${own}` : operator === '?' ? (earlier ?? own) : own,
      )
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

import { forEachChild, type ParameterExpansionPart, type SyntaxNode, type Word, type WordPart } from 'unbash'
import { expandBraces } from './braces.ts'
import { expandGlob } from './glob.ts'
import { hole, isKnown, recast } from './holes.ts'
import { LIMITS } from './limits.ts'
import { literal, matcher, unquoted } from './pattern.ts'
import type { Reading } from './reading.ts'
import type { State } from './state.ts'
import { expandsDifferently, isZshExpansion, ZSH } from './zsh.ts'

const NUMBERS = /^([$?#]|RANDOM|SRANDOM|SECONDS|EPOCHSECONDS|BASHPID|PPID|E?UID|LINENO|PIPESTATUS)$/
const LONGEST_TRIM = 300

/**
 * Expands words as bash does. A word first becomes the text of a pattern, in which all that was quoted is
 * escaped, a bare space separates fields, and a bare `"` keeps an empty field alive.
 */
export class Expander {
  /** `${x:=1}` and `$((x++))` assign, so `state` moves on as words are expanded. */
  constructor(
    readonly reading: Reading,
    public state: State,
  ) {}

  /** All the arguments that a word may become. */
  fields(word: Word): string[] {
    return this.choices(word).flatMap(([widest = [], ...others]) => [...new Set([...widest, ...others.flat()])])
  }

  /** For each field of a word, the lists of arguments that it may become. */
  choices(word: Word): string[][][] {
    const { reading } = this
    const texts = expandBraces(this.pattern(word, true), reading.budget)
    if (!texts) return [[[reading.beyondLimit(`braces make over ${LIMITS.words} words`, word.text)]]]
    const fields = texts.flatMap((text) => text.match(/(?:\\.?|[^\\ \t\n]+)+/gs) ?? [])
    reading.budget.spend(fields.length)
    return fields.map((field) => expandGlob(reading, this.state, this.tilde(field)))
  }

  /** A word that is neither split nor matched against files, as in an assignment. */
  text(word: Word): string {
    return unquoted(this.tilde(this.pattern(word, false)))
  }

  /** Parts inside double quotes or a here-document. */
  quoted(parts: readonly WordPart[]): string {
    return this.reading.budget.spendOnText(parts.map((part) => this.values(part).join(' ')).join(''))
  }

  /** Follows the substitutions and assignments in arithmetic, a test or any other part that has no known value. */
  scan(node: SyntaxNode): void {
    this.reading.budget.nested(() => {
      if (node.type === 'CommandExpansion' || node.type === 'ArithmeticCommandExpansion') {
        this.reading.capture(node.script, this.state)
      } else if (node.type === 'ProcessSubstitution' || node.type === 'ParameterExpansion') {
        this.values(node)
      } else {
        this.arithmetic(node)
        forEachChild(node, (child) => this.scan(child))
      }
    })
  }

  private arithmetic(node: SyntaxNode): void {
    // Bash evaluates a variable's text as arithmetic, and runs the substitutions in a subscript.
    if (node.type === 'ArithmeticWord' && /\$\(|`/.test(this.state.value(node.value.replace(/[${}]/g, '')) ?? '')) {
      this.reading.unreadable(`its arithmetic runs the text of ${node.value}`)
    }
    const assigned =
      (node.type === 'ArithmeticBinary' && /^([-+*/%&|^]|<<|>>)?=$/.test(node.operator) && node.left) ||
      (node.type === 'ArithmeticUnary' && /^(\+\+|--)$/.test(node.operator) && node.operand)
    if (assigned && assigned.type === 'ArithmeticWord') {
      this.state = this.state.set(assigned.value, [hole('number', `$${assigned.value}`)])
    }
  }

  private pattern(word: Word, split: boolean): string {
    const bare =
      word.parts?.map((part) => (part.type === 'Literal' || part.type === 'Glob' ? part.text : '"')).join('') ??
      word.text
    const hasOwnRange = /\{[^{}]*\$[^{}]*\.\.|\{[^{}]*\.\.\$/.test(word.text)
    if (this.state.has(ZSH) && (isZshExpansion(bare, split) || hasOwnRange)) {
      this.scan(word)
      return hole('words', word.text)
    }
    return this.reading.budget.spendOnText(word.parts ? this.join(word.parts, split) : word.text.replaceAll('\\\n', ''))
  }

  private join(parts: readonly WordPart[], split: boolean): string {
    return parts
      .map((part, index) => {
        // Braces come first, so `$a{1,2}` names the variables a1 and a2.
        const renamed = part.type === 'SimpleExpansion' && parts[index + 1]?.type === 'BraceExpansion'
        const differs = this.inDoubt(parts, index, !split)
        if (differs) return differs
        return renamed ? hole('words', part.text) : this.reading.budget.spendOnText(this.piece(part, split))
      })
      .join('')
  }

  /** A hole for a part that zsh may expand differently. */
  private inDoubt(parts: readonly WordPart[], index: number, isQuoted: boolean): string | undefined {
    const part = parts[index]
    if (!part || !this.state.has(ZSH) || !expandsDifferently(this.state, part, parts[index + 1]?.text ?? '', isQuoted))
      return undefined
    this.scan(part)
    return hole(isQuoted ? 'text' : 'words', part.text)
  }

  private piece(part: WordPart, split: boolean): string {
    switch (part.type) {
      case 'Literal':
        return part.text.replaceAll('\\\n', '')
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return `"${literal(part.value.split('\0', 1)[0] ?? '')}`
      case 'DoubleQuoted':
      case 'LocaleString': {
        const lists = part.parts.map((child, index, all) => {
          const differs = this.inDoubt(all, index, true)
          return differs ? [differs] : this.values(child)
        })
        if (lists.length > 0 && lists.every((list) => list.length === 0)) return ''
        return `"${lists.map((list) => list.map(literal).join(' "')).join('')}`
      }
      case 'Glob':
        return part.parts ? `[${this.join(part.parts, false)}]` : part.text
      case 'BraceExpansion':
        return part.parts ? `{${this.join(part.parts, split)}}` : part.text
      case 'ExtendedGlob':
        if (this.state.has(ZSH) && /\(.*(e\W|\+\w)/s.test(part.text))
          this.reading.unreadable(`zsh runs the code in ${part.text}`)
        this.scan(part)
        return hole('words', part.text)
      default: {
        const text = this.values(part).join(' ')
        if (!split) return literal(text)
        if (this.state.values('IFS')?.length && isKnown(text)) return hole('words', part.text)
        return recast(recast(text, 'text', 'words'), 'entry', 'listed').replace(/[\\{},~"]/g, '\\$&')
      }
    }
  }

  private tilde(field: string): string {
    return field.replace(/^(\w+=)?~([\w.+-]*)(?=[/:]|$)/, (_, assignment = '', user) => {
      const name = { '': 'HOME', '+': 'PWD', '-': 'OLDPWD' }[user as string]
      const folder = typeof name === 'string' ? this.state.value(name) : undefined
      return assignment + literal(folder ?? hole('text', `~${user}`))
    })
  }

  /** The value of an expansion: several for `$@` and `${array[@]}`. */
  private values(part: WordPart): readonly string[] {
    switch (part.type) {
      case 'Literal':
        return [part.value]
      case 'SimpleExpansion':
        return this.parameter(part.text.slice(1), part.text)
      case 'ParameterExpansion':
        return this.reading.budget.nested(() => this.expansion(part))
      case 'CommandExpansion':
        return [withoutLastNewlines(this.reading.capture(part.script, this.state) ?? hole('text', part.text))]
      case 'ProcessSubstitution':
        this.reading.capture(part.script, this.state)
        return ['/dev/fd/63']
      default:
        this.scan(part)
        return [hole(part.type === 'ArithmeticExpansion' ? 'number' : 'text', part.text)]
    }
  }

  private parameter(name: string, label: string, index = '0'): readonly string[] {
    if (name === '!') return [hole('job', label)]
    if (NUMBERS.test(name)) return [hole('number', label)]
    if (name === '@' || name === '*') [name, index] = ['@', name]
    else if (/^[1-9]\d*$/.test(name)) [name, index] = ['@', String(Number(name) - 1)]
    const values = this.state.values(name)
    if (!values) return [hole(index === '@' ? 'words' : 'text', label)]
    if (index === '@') return values
    if (index === '*') return [values.join(' ')]
    const certain = /^\d+$/.test(index) && values.slice(0, Number(index)).every(isKnown)
    return [certain ? (values[Number(index)] ?? '') : hole('text', label)]
  }

  private expansion(part: ParameterExpansionPart): readonly string[] {
    const { parameter, operation, prefix, index, text } = part
    const unknown = [hole(index?.text === '@' || parameter === '@' ? 'words' : 'text', text)]
    const values = this.parameter(parameter, text, index && this.text(index))
    const [value = ''] = values
    const plain = !prefix && values.length === 1 && isKnown(value)
    if (operation?.type === 'Default') {
      const fallback = this.text(operation.operand)
      const sign = operation.operator.at(-1)
      if (sign === '?' && !prefix) return values
      const decided = plain && (value !== '' || operation.operator.startsWith(':'))
      const result = (value === '') === (sign === '+') ? value : fallback
      if (sign === '=') this.state = this.state.set(parameter, decided ? [result] : unknown)
      return decided ? [result] : unknown
    }
    if (operation?.type === 'Remove') {
      const pattern = this.pattern(operation.operand, true)
      const short = value.length + pattern.length <= LONGEST_TRIM
      this.reading.budget.spend(short ? value.length / 10 : 0)
      return plain && short && isKnown(pattern) ? [trim(value, operation.operator, pattern)] : unknown
    }
    if (operation) this.scan(operation)
    if (text.endsWith('@P}')) this.reading.unreadable(`${text} runs the text of a variable`)
    if (prefix === '#') return [hole('number', text)]
    return operation || prefix ? unknown : values
  }
}

function withoutLastNewlines(text: string): string {
  let end = text.length
  while (text[end - 1] === '\n') end--
  return text.slice(0, end)
}

/** `${value#pattern}` and its three relatives. */
function trim(value: string, operator: string, pattern: string): string {
  const matches = matcher(pattern)
  const cuts = Array.from({ length: value.length + 1 }, (_, cut) => cut)
  if (operator === '##' || operator === '%') cuts.reverse()
  if (operator.startsWith('#')) return value.slice(cuts.find((cut) => matches(value.slice(0, cut))) ?? 0)
  const end = cuts.find((cut) => matches(value.slice(cut)))
  return value.slice(0, end)
}

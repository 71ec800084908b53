// Writes docs/command-catalog.md from the built-in rules for commands.
import { programsInCode, programsOf, readFamilies } from '@belay/footprints'
import { main, page } from './gates/gate.ts'
import { code, table } from './gates/markdown.ts'

const INTRODUCTION = `The programs that Belay knows, each with one command that asks and one that changes nothing for good.
\`belay check --shell COMMAND\` gives the verdict on any other, and [you can add your own](add-command-rules.md#your-own-rules).`

const list = (words: readonly string[]): string => words.map(code).join(', ')

function render(): string[] {
  const families = readFamilies().flatMap(({ file, title, rules }) => {
    const rows = Object.entries(rules).map(([name, rule]) => {
      const { ask = [], allow = [] } = rule.examples ?? {}
      return [programsOf({ name, rule }), ask.slice(0, 1), allow.slice(0, 1)].map(list)
    })
    return [`## ${title}`, `From ${code(file)}.`, table(['Programs', 'Asks', 'Does not'], rows)]
  })
  return [
    '# Command catalog',
    INTRODUCTION,
    ...families,
    '## Followed in code',
    'For these, Belay works out the files that they change, or the commands that they run.',
    list(programsInCode().sort()),
  ]
}

export const commandCatalog = page('docs/command-catalog.md', render)

await main(import.meta, [commandCatalog])

// The examples of every rule. They are only read, never run.
import { CommandRule, failedExamples, programsOf, RuleBook, readFamilies, shellFootprint } from '@belay/footprints'
import { expect, test } from '#test'

for (const { file, rules } of readFamilies()) {
  test(file, ({ project }) => {
    for (const [name, rule] of Object.entries(rules)) {
      CommandRule(structuredClone(rule))
      expect
        .soft(
          Object.keys(rule).filter((key) => !(key in CommandRule.dict)),
          name,
        )
        .toEqual([])
      expect.soft(failedExamples(rule, new RuleBook(), project.root), name).toEqual([])

      const { ask = [], allow = [] } = rule.examples ?? {}
      const canAsk = Boolean(rule.changes ?? rule.runs ?? rule.statements) || /changes|verbs/.test(rule.otherwise ?? '')
      expect.soft(allow.length > 0 && (ask.length > 0 || !canAsk), `${name} lacks examples`).toBe(true)
      // An example that another rule decides would prove nothing about this one.
      const decides = (command) => {
        const names = []
        shellFootprint(command, { cwd: project.root, home: project.root, onRule: (_, rule) => names.push(rule.name) })
        return names.includes(name)
      }
      expect
        .soft(
          [...ask, ...allow].filter((command) => !decides(command)),
          `${name} does not decide`,
        )
        .toEqual([])
    }
  })
}

test('no command has two rules', () => {
  const commands = readFamilies().flatMap(({ rules }) =>
    Object.entries(rules).flatMap(([name, rule]) => programsOf({ name, rule })),
  )
  expect(commands.filter((command, index) => commands.indexOf(command) !== index)).toEqual([])
})

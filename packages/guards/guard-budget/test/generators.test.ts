import { type Belay, expect, test } from '#test'

const yes = { ask: async () => 'once' as const }
const sh = (belay: Belay, command: string) => belay.call('bash', { command }, yes)
const report = async (belay: Belay) => JSON.parse((await belay.cli('budget', '--json')).stdout)
const used = async (belay: Belay) => Object.values((await report(belay)).used)

const TEMPLATE = {
  'package.json': '{"dependencies": {"react": "1", "left-pad": "1"}}\n',
  '.gitignore': 'dist\n',
  'index.html': '<p>\n'.repeat(200),
  'src/main.js': 'export const load = (path) => read(path)\n',
}
/** A program that writes the template into the folder that it is given. */
const generator = (files: object = TEMPLATE) => `#!/usr/bin/env node
const fs = require('fs')
process.chdir(fs.mkdirSync(process.argv[2], { recursive: true }) ?? process.argv[2])
fs.mkdirSync('src', { recursive: true })
for (const [name, text] of Object.entries(${JSON.stringify(files)})) fs.writeFileSync(name, text)
`

test('what a generator makes is free, also after an undo, and later edits of it count', async ({ project, belay }) => {
  project.write({ '../create.cjs': generator() })
  expect((await sh(belay, 'node ../create.cjs .')).notes).toEqual([])
  expect((await sh(belay, 'ls')).notes).toEqual([])
  expect(await (await belay.start()).ctx.session.stop()).not.toContainEqual(expect.stringContaining('Budget'))
  expect(await report(belay)).toMatchObject({ used: { files: 0, dependencies: 0, lines: 0 }, findings: [] })

  await sh(belay, `seq 2 >> src/main.js; sed -i 's/"react"/"vue": "1", &/' package.json`)
  await sh(belay, 'seq 9 > extra.txt')
  await belay.cli('undo')
  expect(await report(belay)).toMatchObject({
    used: { files: 0, dependencies: 1, lines: 2 },
    findings: [{ tag: 'dep', subject: 'vue' }],
  })
})

test.for<[string, number[]]>([
  ['mkdir app && cd app && node ../../create.cjs .', [0, 0, 0]],
  ['node ../create.cjs app && cat > app/own.txt <<EOF\none\nEOF', [1, 0, 1]],
  ['node ../create.cjs app install react@1', [0, 1, 0]],
  ['node ../create.cjs old', [3, 0, 202]],
  ['echo {} > package.json; node ../bare.cjs .', [2, 0, 2]],
  [`node -e "for (const name of ['package.json', 'a.js']) fs.writeFileSync(name, '{}')"`, [2, 0, 2]],
  ['node ../bare.cjs app', [1, 0, 1]],
  ['node ../bare.cjs app django-admin startapp', [0, 0, 0]],
])('%s counts as %j', async ([command, expected], { project, belay }) => {
  project.write({
    '../create.cjs': generator(),
    '../bare.cjs': generator({ 'a.py': 'a = 1\n' }),
    'old/package.json': TEMPLATE['package.json'],
  })
  await sh(belay, command)
  expect(await used(belay)).toEqual(expected)
})

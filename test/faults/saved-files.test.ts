import { Belay, expect, Project, test } from '#test'

const crlf = (text) => text.replaceAll('\n', '\r\n')
const utf16 = (text) => Buffer.from(`\ufeff${crlf(text)}`, 'utf16le')
const WAYS = {
  'with a byte-order mark': (text) => `\ufeff${text}`,
  'with CRLF': crlf,
  'with blank lines': (text) => `\n\n${text}\n\n`,
  'as UTF-16 from PowerShell': utf16,
  'as big-endian UTF-16': (text) => utf16(text).swap16(),
}

const CALLS = [
  { name: 'grep', args: { pattern: 'café.$' } },
  {
    name: 'edit',
    args: { file_path: 'src/menu.py', old_string: 'def order():\n    return', new_string: 'def take():\n    return' },
  },
  {
    name: 'apply_patch',
    args: { patch: '*** Begin Patch\n*** Update File: src/menu.py\n def take():\n+    pay()\n*** End Patch' },
  },
  { name: 'edit', args: { file_path: 'package.json', old_string: '"a": "1"', new_string: '"a": "1", "b": "1"' } },
  { name: 'edit', args: { file_path: 'requirements.txt', old_string: 'flask\n', new_string: 'flask\nrich\n' } },
  { name: 'read', args: { file_path: '.env' } },
  { name: 'bash', args: { command: 'git status' } },
]
const FILES = {
  'belay.yml': 'plugins:\n  guard-approval:\n    deniedCommands:\n      - git status\n',
  'turns.jsonl': `${[...CALLS.map((call) => ({ calls: [call] })), { text: 'Voilà.' }].map((turn) => JSON.stringify(turn)).join('\n')}\n`,
  'package.json': '{\n  "dependencies": { "a": "1" }\n}\n',
  'requirements.txt': 'flask\n',
  '.env': 'API_TOKEN=made-up-for-this-test\n',
  'src/menu.py': 'def order():\n    return "café"\n',
}

/** What a run comes to in a project whose every file is saved in one way. */
async function outcome(root, save) {
  const project = new Project(root)
  const belay = new Belay(project)
  project.write(Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, save(text)])))
  const start = project.tree()
  const run = await belay.cli('run', '-', '--model', 'replay:turns.jsonl', '--json', '--session', 's', {
    stdin: save('À table\n'),
  })
  const json = (text) =>
    text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  const results = json(run.stdout).filter(({ type }) => type === 'result')
  expect(project.bytes('src/menu.py')).toEqual(Buffer.from(save('def take():\n    pay()\n    return "café"\n')))
  const { used } = JSON.parse((await belay.cli('budget', '--json', '--session', 's')).stdout)
  const prompt = json((await belay.cli('log', '--json')).stdout)
    .find(({ type }) => type === 'prompt')
    .text.trim()
  await belay.cli('undo', '--turn')
  expect(project.tree()).toEqual(start)
  // Blank lines move the others down, each request has an id of its own, and UTF-16 is named.
  const told = results.map(({ status, text }) => [
    status,
    text
      .replaceAll(root, '')
      .replace(/\s\[Encoding: UTF-16.E\.\]/, '')
      .replace(/grants allow \w+|\d+/g, 'N'),
  ])
  return { code: run.code, prompt, used, told }
}

test.for(Object.keys(WAYS))(
  'files saved %s, under a name with spaces and accents, work like clean ones',
  async (way, { project }) => {
    const clean = await outcome(project.path('clean'), (text) => text)
    expect(clean).toMatchObject({ prompt: 'À table', used: { dependencies: 2 } })
    expect(clean.told.map(([status]) => status)).toEqual(['ok', 'ok', 'ok', 'ok', 'ok', 'denied', 'denied'])
    expect(await outcome(project.path('Mes projets/été (2)'), WAYS[way])).toEqual(clean)
  },
)

test('a name with half a character in it is written and undone as the same file', async ({ project, belay }) => {
  for (const file_path of ['a\ud800', 'b\udc80']) {
    expect(await belay.call('write', { file_path, content: 'x' })).toMatchObject({ status: 'ok' })
    expect(await belay.cli('undo')).toMatchObject({ code: 0 })
    expect(project.tree()).toEqual({})
  }
})

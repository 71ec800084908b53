import { type Belay, expect, test } from '#test'

const write = (belay: Belay, file_path: string, content: string) => belay.call('write', { file_path, content })
const ofBudget = (told: string[]) => told.filter((text) => text.startsWith('Budget'))

test('an unused export waits for the end of the turn, and the model hears of it once if it still holds', async ({
  project,
  belay,
}) => {
  const { session } = (await belay.start()).ctx
  const exports = 'export const used = 1\nexport const mended = 2\nexport const spare = 3\n'
  expect((await write(belay, 'lib.js', exports)).notes).toEqual([])
  expect((await belay.cli('budget')).stdout).toContain('Nothing uses used.')
  expect((await write(belay, 'app.js', 'import { used } from "./lib.js"\n')).notes).toEqual([])

  const subjects = (told: string[]) => ofBudget(told).map((text) => text.match(/(?<=Nothing uses )\w+/g))
  expect(subjects(await session.stop())).toEqual([['mended', 'spare']])
  project.write({ 'mine.js': 'import { mended } from "./lib.js"\n' })
  expect(subjects(await session.prompt('go on'))).toEqual([['spare']])
  await write(belay, 'more.txt', 'more')
  expect(ofBudget([...(await session.stop()), ...(await session.prompt('and on'))])).toEqual([])
})

test('a session that was stored with a queue of findings opens, and the queue is dropped', async ({
  project,
  belay,
}) => {
  const { session } = (await belay.start()).ctx
  await write(belay, 'a.js', 'const load = (path) => read(path)\n')
  const tally = [['a.js', { made: 1, lines: 1 }]]
  const value = { mark: 0, cursor: 1, tally, ignored: [], reported: [], pending: ['a.js'] }
  project.write({ [`${session.folder}/state/budget.json`]: JSON.stringify({ version: 1, value }) })
  expect((await belay.call('list', {})).notes).toEqual([])
  expect((await write(belay, 'b.txt', 'b')).notes).toEqual([])
  expect(await session.prompt('go on')).toEqual([])
  expect((await belay.cli('budget')).stdout).toMatch(/files 2\/3.*wrapper/s)
})

test('an overrun is told once among calls that run side by side', async ({ belay }) => {
  await belay.start()
  const sizes = { 'a.txt': 200, 'b.test.js': 1, 'c.test.js': 1 }
  const results = await Promise.all(Object.entries(sizes).map(([name, size]) => write(belay, name, 'x\n'.repeat(size))))
  expect(results.map(({ notes }) => notes.length)).toEqual([1, 0, 0])
})

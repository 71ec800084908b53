import * as fs from 'node:fs'
import { expect, test } from '#test'
import { sh, succeeds } from '#test/undo'

test('a step is chosen by its number, alone or with all after it', async ({ project, belay }) => {
  for (const name of 'abcd') await sh(belay, `echo x > ${name}`)
  expect((await succeeds(belay.cli('diff', '--since', '3'))).match(/^\+\+\+ .*/gm)).toEqual(['+++ b/c', '+++ b/d'])
  await succeeds(belay.cli('undo', '1'))
  await succeeds(belay.cli('undo', '--since', '3'))
  expect(Object.keys(project.tree())).toEqual(['b'])
  await succeeds(belay.cli('redo', '--since', '4'))
  expect(Object.keys(project.tree())).toEqual(['b', 'd'])
})

test.for([
  [['a'], 'A file goes after --path'],
  [['1', '--turn'], 'Give 1 or --turn, not both'],
  [['--since', '1', '--last-turn'], 'Give --since or --last-turn, not both'],
  [['--since', '9'], 'There is no step 9'],
])('undo %j is refused', async ([args, message], { project, belay }) => {
  await sh(belay, 'touch a')
  expect(await belay.cli('undo', ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) })
  expect(project.exists('a')).toBe(true)
})

test('--last-turn passes over the turns that changed nothing, or were undone', async ({ project, belay }) => {
  const { session } = (await belay.runtime()).ctx
  for (const commands of [['touch a'], ['touch b', 'touch c'], ['ls']]) {
    await session.prompt('Go on')
    for (const command of commands) await sh(belay, command)
  }
  expect((await belay.cli('undo', '--turn')).code).toBe(1)
  await succeeds(belay.cli('undo', '--last-turn'))
  expect(Object.keys(project.tree())).toEqual(['a'])
  await succeeds(belay.cli('redo', '--last-turn'))
  expect(Object.keys(project.tree())).toEqual(['a', 'b', 'c'])
  for (const _ of 'ab') await succeeds(belay.cli('undo', '--last-turn'))
  expect(project.tree()).toEqual({})
  expect((await belay.cli('undo', '--last-turn')).code).toBe(1)
})

test('an undo that stopped half-way is not finished in place of another', async ({ project, belay }) => {
  project.write({ 'a/f': 'old', 'b/f': 'old' })
  await sh(belay, 'touch other')
  await sh(belay, 'printf new > a/f; printf new > b/f')
  fs.mkdirSync(project.path('b/.belay-restore.tmp'))
  expect((await belay.cli('undo', '2')).code).toBe(1)
  fs.rmdirSync(project.path('b/.belay-restore.tmp'))

  expect((await belay.cli('undo', '1')).stderr).toContain('the undo of step 2 stopped half-way')
  expect([project.read('b/f'), project.exists('other')]).toEqual(['new', true])
  await succeeds(belay.cli('undo', '2'))
  expect([project.read('b/f'), project.exists('other')]).toEqual(['old', true])
})

test('diff does not call a large text file binary', async ({ project, belay }) => {
  project.write({ 'big.txt': 'a line\n'.repeat(1_300_000) })
  await sh(belay, 'echo more >> big.txt')
  expect(await succeeds(belay.cli('diff'))).toContain('one is over 8 MB')
})

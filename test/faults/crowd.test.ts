import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { belayHome, WorkspaceStore } from '@belay/session'
import fc from 'fast-check'
import { expect, test } from '#test'
import { bundled } from './bundle.ts'
import { PATIENCE, runs, SEED } from './seed.ts'

const AGENTS = [...'abcdefgh']
const ROUNDS = Math.min(runs(2), 40)

/** Each adds the line `name` somewhere. The first two put it into the file that all share. */
const callsFor = (name) => [
  ['edit', { file_path: 'shared.txt', old_string: 'END\n', new_string: `${name} edit\nEND\n` }],
  ['apply_patch', { patch: `*** Begin Patch\n*** Update File: shared.txt\n+${name} patch\n END\n*** End Patch` }],
  ['write', { file_path: `written/${name}.txt`, content: name }],
  ['bash', { command: `echo ${name} > ran/${name}.txt` }],
]

test('eight processes call in one workspace at once, and nothing is lost', PATIENCE, async ({ project, belay }) => {
  project.write({ 'shared.txt': 'END\n', 'ran/.keep': '' })
  const start = project.tree()
  const names = (agent) => Array.from({ length: ROUNDS }, (_, round) => `${agent}${round}`)
  const library = await bundled('library.cjs')
  const children = AGENTS.map((agent, index) => {
    const calls = names(agent).flatMap(callsFor)
    const [order] = fc.sample(fc.shuffledSubarray(calls, { minLength: calls.length }), {
      seed: SEED + index,
      numRuns: 1,
    })
    return spawn(process.execPath, [join(import.meta.dirname, 'caller.cjs'), library, JSON.stringify(order)], {
      cwd: project.root,
    })
  })
  const complaints = Promise.all(children.map(({ stderr }) => text(stderr)))
  await Promise.all(children.map(({ stdout }) => once(stdout, 'readable')))
  for (const { stdin } of children) stdin.end()
  expect((await complaints).join('')).toBe('')

  const all = AGENTS.flatMap(names)
  const added = all.flatMap((name) => [`${name} edit`, `${name} patch`])
  expect(project.read('shared.txt').trim().split('\n').sort()).toEqual([...added, 'END'].sort())
  for (const name of all)
    expect(project.read(`written/${name}.txt`) + project.read(`ran/${name}.txt`)).toBe(`${name}${name}\n`)

  const log = [...new WorkspaceStore(belayHome(), project.root).log('shared').entries()]
  const ids = (type) => log.filter((record) => record.type === type).map(({ id }) => id)
  expect(new Set(ids('call')).size).toBe(all.length * 4)
  expect(ids('result').sort()).toEqual(ids('call').sort())
  let running = 0
  const atOnce = log.map(({ type }) => (running += { call: 1, result: -1 }[type] ?? 0))
  expect(Math.max(...atOnce)).toBeGreaterThan(AGENTS.length / 2)

  const end = project.tree()
  expect(await belay.cli('undo', '--session', 'shared')).toMatchObject({ code: 0, stderr: '' })
  expect(project.tree()).toEqual(start)
  expect(await belay.cli('redo')).toMatchObject({ code: 0, stderr: '' })
  expect(project.tree()).toEqual(end)
})

test('of several agents that have read a file and replace it at once, one does', async ({ project, belay }) => {
  project.write({ 'plan.txt': 'first' })
  const agents = await Promise.all(AGENTS.map((session) => belay.start({ session })))
  for (const agent of agents) await agent.call('read', { file_path: 'plan.txt' })
  const results = await Promise.all(
    agents.map((agent, i) => agent.call('write', { file_path: 'plan.txt', content: AGENTS[i] })),
  )
  const winner = AGENTS.indexOf(project.read('plan.txt'))
  expect(results.map(({ verdict }) => verdict.rule)).toEqual(
    AGENTS.map((_, i) => (i === winner ? undefined : 'changed')),
  )
})

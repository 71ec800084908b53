import { spawn, spawnSync } from 'node:child_process'
import { appendFileSync, statSync } from 'node:fs'
import { Journal, RollingFile, StateFile, withLock } from '@belay/state'
import fc from 'fast-check'
import { expect, finished, fromSource, test } from '#test'

const HEADER = { format: 'test', version: 1 }

test('several processes append and count at once, and nothing is lost or mixed', async ({ project }) => {
  const [program, ...args] = fromSource('packages/core/state/test/writer.ts')
  const writers = ['a', 'b', 'c']
  const ends = await Promise.all(
    writers.map((writer) => finished(spawn(program, [...args, project.root, writer, '200']))),
  )
  expect(ends.map(({ stderr }) => stderr)).toEqual(['', '', ''])

  const records = [...new Journal(project.path('log.jsonl'), HEADER).entries()]
  for (const name of writers) {
    expect(records.filter(({ writer }) => writer === name).map(({ round }) => round)).toEqual([...Array(200).keys()])
  }
  expect(new StateFile(project.path('counter.json'), 1, () => 0).get()).toBe(600)
})

test('a rolling file gives its last whole value, stays small, and refuses damage and a newer format', ({ project }) => {
  const file = new RollingFile(project.path('deep/value.json'), 1)
  expect(file.get()).toBeUndefined()
  for (let round = 0; round < 200; round++) {
    file.set({ round, text: 'é\n'.repeat(300) })
    if (round % 3 === 0) appendFileSync(file.path, '\n{"version":1,"value":{"rou')
    expect(file.get().round).toBe(round)
  }
  expect(statSync(file.path).size).toBeLessThan(40_000)
  new RollingFile(file.path, 2).set('later')
  expect(() => file.get()).toThrow('format version 2')
  appendFileSync(file.path, '\njunk')
  expect(() => file.get()).toThrow(`${file.path} is damaged`)
})

test('a torn record costs no other, read from either end', ({ project }) => {
  let run = 0
  const item = fc.record({ size: fc.oneof(fc.nat(40), fc.nat(70_000)), tornAt: fc.option(fc.nat(12)) })
  const property = fc.property(fc.array(item, { maxLength: 12 }), (items) => {
    const journal = new Journal(project.path(`${run++}.jsonl`), HEADER)
    const whole = [{ text: 'first' }]
    journal.append(whole[0])
    for (const { size, tornAt } of items) {
      const record = { text: `é\n${'日'.repeat(size)}` }
      if (tornAt !== null) appendFileSync(journal.path, Buffer.from(`\n${JSON.stringify(record)}`).subarray(0, tornAt))
      journal.append(record)
      whole.push(record)
    }
    appendFileSync(journal.path, '\n{"text":"torn')
    journal.close()
    expect([...journal.entries()]).toEqual(whole)
    expect([...journal.reversed()]).toEqual(whole.toReversed())
  })
  fc.assert(property, { seed: 2, numRuns: 25 })
})

test('a newer format is refused, and left as it is', ({ project }) => {
  project.write({ 'log.jsonl': '{"format":"test","version":2}\n{"a":1}\n', 'state.json': '{"version":2,"value":1}' })
  const before = project.tree()
  const journal = new Journal(project.path('log.jsonl'), HEADER)
  const state = new StateFile(project.path('state.json'), 1, () => 0)
  for (const use of [() => [...journal.entries()], () => journal.append({}), () => state.update(() => 5)]) {
    expect(use).toThrow(/format version 2.*Upgrade Belay/)
  }
  expect(project.tree()).toEqual(before)
})

test('the lock of a process that has died is taken over, by one waiter at a time', async ({ project }) => {
  project.write({ lock: `${spawnSync('true').pid}-1` })
  let [inside, most] = [0, 0]
  const work = async () => {
    most = Math.max(most, ++inside)
    await new Promise((resolve) => setImmediate(resolve))
    inside--
  }
  await Promise.all([1, 2, 3].map(() => withLock(project.path('lock'), work)))
  expect([most, project.tree()]).toEqual([1, {}])
})

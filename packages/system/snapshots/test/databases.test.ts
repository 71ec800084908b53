import * as fs from 'node:fs'
import { expect, needs, test } from '#test'
import { makeDatabase, sql, startWriter } from '#test/database'
import { sh, succeeds, until } from '#test/undo'

const REMOVE = { command: 'rm app.db*' }
const writing = (pause: number) => `change(); ready()\nwhile True: change(); time.sleep(${pause})`

test.for([
  ['delete', 0.05],
  ['truncate', 0.05],
  ['persist', 0.05],
  ['wal', 0.002],
])('a database in %s mode that is being written comes back whole', async ([mode, pause], { project, belay, skip }) => {
  needs(skip, 'python3')
  const file = project.path('app.db')
  makeDatabase(file, 5, mode)
  for (let round = 0; round < 3; round++) {
    const stop = await startWriter(file, mode, writing(pause))
    const { ctx } = await belay.start()
    // The writer ends once the snapshot has been taken, or it would make its journal again.
    ctx.hooks.register({ name: 'stop', phase: 'record', order: 200, before: stop })
    const result = await belay.call('bash', REMOVE).finally(stop)
    expect(result.status, result.text).toBe('ok')
    expect(project.exists('app.db')).toBe(false)
    await succeeds(belay.cli('undo'))
    expect(sql(file, 'pragma integrity_check')).toBe('ok')
  }
})

test('a database that is written without a pause is whole, or else is not deleted unasked', async ({
  project,
  belay,
  skip,
}) => {
  needs(skip, 'python3')
  const file = project.path('app.db')
  makeDatabase(file, 20)
  const stop = await startWriter(file, 'delete', writing(0))
  const [result, again] = await Promise.resolve()
    .then(async () => [await belay.call('bash', REMOVE), await belay.check('bash', REMOVE)])
    .finally(stop)
  if (result.status === 'ok') await succeeds(belay.cli('undo', '--force'))
  else expect(again.reason).toContain('the database is being written')
  expect(sql(file, 'pragma integrity_check')).toBe('ok')
})

const HALF_WAY = "db.execute('pragma cache_size=5'); db.execute('begin'); change(1000); ready(); time.sleep(600)"

test('a transaction that is half written is saved with the journal that takes it back', async ({
  project,
  belay,
  skip,
}) => {
  needs(skip, 'python3')
  const file = project.path('app.db')
  makeDatabase(file, 3)
  const sum = 'select hex(group_concat(substr(hex(k), 1, 1))) from t'
  const committed = sql(file, sum)
  const stop = await startWriter(file, 'delete', HALF_WAY)
  await sh(belay, 'rm app.db app.db-journal').finally(stop)
  await succeeds(belay.cli('undo'))
  expect([sql(file, 'pragma integrity_check'), sql(file, sum)]).toEqual(['ok', committed])
})

test.for(['bash', 'apply_patch'])(
  'a half-written transaction with no journal is not covered, until its writer has gone (%s)',
  async (tool, { project, belay, skip }) => {
    needs(skip, 'python3')
    if (process.platform !== 'linux') skip('only Linux lists its locks')
    const file = project.path('app.db')
    makeDatabase(file, 3)
    const args = tool === 'bash' ? REMOVE : { patch: '*** Begin Patch\n*** Delete File: app.db\n*** End Patch\n' }
    const stop = await startWriter(file, 'memory', HALF_WAY)
    const [first, second] = await Promise.resolve()
      .then(async () => [await belay.call(tool, args), await belay.check(tool, args)])
      .finally(stop)
    expect(first).toMatchObject({ status: 'denied', text: expect.stringContaining('no longer covers app.db') })
    expect(second.decision).toBe('ask')
    expect(fs.existsSync(file)).toBe(true)
    await until(async () => (await belay.check(tool, args)).decision === 'allow')
  },
)

test("the agent's SQL on a database that a server holds is undone, and stays undone when that server stops", async ({
  project,
  belay,
  skip,
}) => {
  needs(skip, 'python3', 'sqlite3')
  const file = project.path('app.db')
  makeDatabase(file, 1, 'wal')
  const idle = `import os
change(); ready()
while not os.path.exists(sys.argv[1] + '.stop'): time.sleep(0.01)
db.close(); os.remove(sys.argv[1] + '.stop')`
  const stop = await startWriter(file, 'wal', idle)
  await sh(belay, 'sqlite3 app.db "delete from t"')
  await succeeds(belay.cli('undo'))
  project.write({ 'app.db.stop': '' })
  await until(() => !project.exists('app.db.stop')).finally(stop)
  expect([sql(file, 'pragma integrity_check'), sql(file, 'select count(*) from t')]).toEqual(['ok', '1000'])
})

const SCRIPT = (then) => `node -e "require('fs').writeFileSync('made', '')"; ${then}`
const waitFor = (file) => `while not __import__('os').path.exists(${JSON.stringify(file)}): time.sleep(0.02)`

test("a server's commit during a script is not the agent's, though its journal goes", async ({
  project,
  belay,
  skip,
}) => {
  needs(skip, 'python3')
  const file = project.path('app.db')
  makeDatabase(file, 1)
  const commit = `db.execute('commit'); open(${JSON.stringify(project.path('../done'))}, 'w'); time.sleep(600)`
  const stop = await startWriter(
    file,
    'delete',
    `db.execute('begin'); change(); ready()\n${waitFor(project.path('made'))}\n${commit}`,
  )
  await sh(belay, SCRIPT('until [ -e ../done ]; do sleep 0.05; done')).finally(stop)
  const served = project.bytes('app.db')
  await succeeds(belay.cli('undo'))
  expect([Object.keys(project.tree()), project.bytes('app.db').equals(served)]).toEqual([['app.db'], true])
})

test("what a server writes until a call stops it is not the agent's, and a later script's write is", async ({
  project,
  belay,
  skip,
}) => {
  needs(skip, 'python3')
  const file = project.path('app.db')
  makeDatabase(file, 1, 'wal')
  const end = `change(); db.close(); open(${JSON.stringify(project.path('../done'))}, 'w'); time.sleep(600)`
  const stop = await startWriter(
    file,
    'wal',
    `change(); ready()\n${waitFor(project.path('first'))}\nchange(); open(${JSON.stringify(project.path('../served'))}, 'w')\n${waitFor(project.path('made'))}\n${end}`,
  )
  await sh(belay, 'node -e 0; touch first; until [ -e ../served ]; do sleep 0.05; done')
  await sh(belay, SCRIPT('until [ -e ../done ]; do sleep 0.05; done')).finally(stop)
  const served = project.bytes('app.db')
  await sh(belay, `python3 -c "import sqlite3; sqlite3.connect('app.db').execute('drop table t')"`)
  for (const _ of [1, 2]) await succeeds(belay.cli('undo'))
  expect([project.exists('made'), project.bytes('app.db').equals(served)]).toEqual([false, true])
})

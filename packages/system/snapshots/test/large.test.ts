import { execSync, spawn } from 'node:child_process'
import { createHash, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { deflateSync } from 'node:zlib'
import { expect, needs, test } from '#test'
import { makeDatabase, sql } from '#test/database'
import { script, sh, succeeds } from '#test/undo'

const MB = 2 ** 20
const sum = (bytes) => createHash('sha1').update(bytes).digest('hex')
const storeOf = (ctx) => join(ctx.session.store.folder, 'snapshots')

function sparse(project, name: string, megabytes: number) {
  project.write({ [name]: name })
  fs.truncateSync(project.path(name), megabytes * MB)
}

test('a row inserted into a 42 MB database adds under 1 MB to the store', async ({ project, belay, skip }) => {
  needs(skip, 'python3')
  makeDatabase(project.path('app.db'), 42)
  const { ctx } = await belay.start()
  await ctx.snapshots.prepare()
  const insert = `python3 -c "import sqlite3; db = sqlite3.connect('app.db'); db.execute('insert into t(k, v) values (randomblob(8), 1)'); db.commit()"`
  for (let row = 0; row < 3; row++) {
    const before = (await ctx.snapshots.summary()).storeSize
    await sh(belay, insert)
    expect((await ctx.snapshots.summary()).storeSize - before).toBeLessThan(MB)
  }
  await succeeds(belay.cli('undo', '--since', '2'))
  expect(sql(project.path('app.db'), 'select count(*) from t')).toBe('42001')
})

test('an insertion at the start shares the rest, and the documented command reads any version', async ({
  project,
  belay,
}) => {
  const original = randomBytes(9 * MB)
  project.write({ big: original })
  const { ctx } = await belay.start()
  await ctx.snapshots.prepare()
  const before = (await ctx.snapshots.summary()).storeSize
  await script(belay, `fs.writeFileSync('big', Buffer.concat([Buffer.from('new'), fs.readFileSync('big')]))`)
  expect((await ctx.snapshots.summary()).storeSize - before).toBeLessThan(MB / 2)

  const [{ changes }] = ctx.snapshots.stepsSince(0)
  const command = `xargs -n1 git --git-dir . cat-file blob < large/${changes[0].before.object}.chunks`
  expect(sum(execSync(command, { cwd: storeOf(ctx), maxBuffer: Infinity }))).toBe(sum(original))
  await succeeds(belay.cli('undo'))
  expect(sum(project.bytes('big'))).toBe(sum(original))
})

test('a damaged chunk is found before anything changes, and is saved again while the file is there', async ({
  project,
  belay,
}) => {
  const original = randomBytes(9 * MB)
  project.write({ big: original, small: 'x' })
  const { ctx } = await belay.start()
  const damage = () => {
    const folder = join(storeOf(ctx), 'objects/pack')
    for (const name of fs.readdirSync(folder).filter((one) => one.endsWith('.pack')))
      fs.writeFileSync(join(folder, name), fs.readFileSync(join(folder, name)).fill(1, 99, 120))
  }
  await ctx.snapshots.prepare()
  damage()
  await sh(belay, 'rm big small')
  await succeeds(belay.cli('undo'))
  expect(sum(project.bytes('big'))).toBe(sum(original))

  await sh(belay, 'rm big small')
  fs.rmSync(join(storeOf(ctx), 'objects/pack'), { recursive: true })
  expect(await belay.cli('undo')).toMatchObject({ code: 1, stderr: expect.stringContaining('big cannot be restored') })
  expect(project.tree()).toEqual({})
})

test('a large file that version 1 saved as one blob comes back', async ({ project, belay }) => {
  const original = randomBytes(3 * MB)
  project.write({ big: original })
  const { ctx } = await belay.start()
  await sh(belay, 'echo more >> big')
  const id = ctx.snapshots.stepsSince(0)[0].changes[0].before.object
  fs.rmSync(join(storeOf(ctx), `large/${id}.chunks`))
  const blob = deflateSync(Buffer.concat([Buffer.from(`blob ${original.length}\0`), original]))
  project.write({ [join(storeOf(ctx), 'objects', id.slice(0, 2), id.slice(2))]: blob })
  await succeeds(belay.cli('undo'))
  expect(sum(project.bytes('big'))).toBe(sum(original))
})

test('files over 50 MB get the room that is left, smallest first, and push nothing out', async ({ project, belay }) => {
  project.commit({ '.gitignore': 'data\n*.bin\n' })
  for (const [name, megabytes] of Object.entries({ 'data/a': 40, 'c.bin': 70, 'a.bin': 51, 'b.bin': 60, 'd.bin': 501 }))
    sparse(project, name, megabytes)
  const { ctx } = await belay.start({ plugins: { snapshots: { maxTotalMb: 165 } } })
  const verdicts = () =>
    Promise.all(
      ['data/a', 'a.bin', 'b.bin', 'c.bin', 'd.bin'].map(
        async (name) => (await belay.check('bash', { command: `rm ${name}` })).decision,
      ),
    )
  expect(await verdicts()).toEqual(['allow', 'allow', 'allow', 'ask', 'ask'])
  await sh(belay, 'rm b.bin')
  await sh(belay, 'touch x')
  expect((await ctx.snapshots.gaps()).map(({ why }) => why).sort()).toEqual(['git', 'too-large'])
  await succeeds(belay.cli('undo', '1'))
  expect(fs.statSync(project.path('b.bin')).size).toBe(60 * MB)
})

test('files over 50 MB never fail a snapshot', async ({ project, belay }) => {
  sparse(project, 'a.bin', 400)
  await belay.start({ plugins: { snapshots: { maxTotalMb: 1 } } })
  await script(belay, `fs.writeFileSync('x', 'x')`)
  await succeeds(belay.cli('undo'))
  expect([project.exists('x'), project.exists('a.bin')]).toEqual([false, true])
})

test.for(['rm data/map', 'rm -r data', 'rm data/map; node -e 0'])(
  'a file written through mmap comes back as it was at `%s`',
  async (command, { project, belay, skip, onTestFinished }) => {
    needs(skip, 'python3')
    project.write({ 'data/map': '0000' })
    const code = `import mmap, sys
file = open('data/map', 'r+b'); view = mmap.mmap(file.fileno(), 0)
for line in sys.stdin: view[:] = line[:4].encode(); print(flush=True)`
    const child = spawn('python3', ['-c', code], { cwd: project.root })
    onTestFinished(() => void child.kill())
    const write = (text: string) => {
      child.stdin.write(`${text}\n`)
      return once(child.stdout, 'data')
    }
    await write('1111')
    await sleep(30)
    await sh(belay, 'touch other')
    await write('2222')
    await sh(belay, command)
    await succeeds(belay.cli('undo'))
    expect(project.read('data/map')).toBe('2222')
  },
)

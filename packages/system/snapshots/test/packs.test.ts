import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from '#test'
import { sh, succeeds } from '#test/undo'

const MANY = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`src/m${n % 7}/f${n}`, `${n}\n`.repeat(n * 9)]))

async function packed(project, belay) {
  project.write(MANY)
  const { ctx } = await belay.start()
  await ctx.snapshots.prepare()
  const store = join(ctx.session.store.folder, 'snapshots')
  const packs = () => fs.readdirSync(join(store, 'objects/pack')).map((name) => join(store, 'objects/pack', name))
  return {
    ctx,
    store,
    packs,
    git: (...args) => execFileSync('git', ['--git-dir', store, ...args], { stdio: 'pipe' }).toString(),
  }
}

test('a large snapshot goes into a pack, which undo and git both read', async ({ project, belay }) => {
  const { ctx, packs, git } = await packed(project, belay)
  const start = project.tree()
  expect(packs()).toHaveLength(2)
  git('verify-pack', packs()[0])
  await sh(belay, 'rm -r src')
  const { before } = ctx.snapshots.stepsSince(0)[0].changes.find(({ path }) => path === 'src/m5/f299')
  expect(git('cat-file', '-p', before.object)).toBe(MANY['src/m5/f299'])
  await succeeds(belay.cli('undo'))
  expect(project.tree()).toEqual(start)
  await ctx.snapshots.prepare()
  expect(packs()).toHaveLength(2)
})

test.for(['.pack', '.idx'])(
  'a damaged %s is found before undo changes anything',
  async (ending, { project, belay }) => {
    const { packs } = await packed(project, belay)
    await sh(belay, 'rm -r src')
    const file = packs().find((path) => path.endsWith(ending))
    fs.writeFileSync(file, fs.readFileSync(file).fill(0, 2000, 2100))
    expect(await belay.cli('undo')).toMatchObject({ code: 1, stderr: expect.stringContaining('missing or damaged') })
    expect(project.exists('src')).toBe(false)
  },
)

test('pruning shrinks a pack to what is still needed', async ({ project, belay }) => {
  const { ctx, packs } = await packed(project, belay)
  const size = () => packs().reduce((sum, path) => sum + fs.statSync(path).size, 0)
  const whole = size()
  for (let folder = 1; folder < 7; folder++) fs.rmSync(project.path(`src/m${folder}`), { recursive: true })
  await sh(belay, 'touch first')
  const start = project.tree()
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 2 * 3600_000 })
  await sh(belay, 'rm -r src').finally(() => vi.useRealTimers())
  expect(size()).toBeLessThan(whole / 3)
  await ctx.snapshots.undo()
  expect(project.tree()).toEqual(start)
})

// A folder that has not changed is taken from the index unread. These make sure that the index is old enough for that.
import * as fs from 'node:fs'
import { relative } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from '#test'
import { script, succeeds } from '#test/undo'

async function indexed(project, belay) {
  project.write({ 'src/small': 'one', 'src/large': 'x'.repeat(3000), 'src/deep/other': 'two' })
  fs.utimesSync(project.path('src/small'), 1000, 1000)
  await sleep(60)
  await (await belay.start()).ctx.snapshots.prepare()
}

test.for(['this process', 'a new one'])(
  'a change that keeps size and mtime is seen by %s',
  async (who, { project, belay }) => {
    await indexed(project, belay)
    if (who === 'a new one') await belay.start()
    const start = project.tree()
    await script(
      belay,
      `fs.writeFileSync('src/small', 'ONE'); fs.utimesSync('src/small', 1000, 1000); fs.chmodSync('src/deep/other', 0o600)`,
    )
    await succeeds(belay.cli('undo'))
    expect(project.tree()).toEqual(start)
  },
)

test.for([
  [{ maxFileMb: 0.002 }, ['src/large', 'too-large']],
  [{ exclude: ['other'] }, ['src/deep/other', 'excluded']],
])('new settings apply to files that have not changed: %j', async ([snapshots, gap], { project, belay }) => {
  await indexed(project, belay)
  const { ctx } = await belay.start({ plugins: { snapshots } })
  expect((await ctx.snapshots.gaps()).map(({ path, why }) => [relative(project.root, path), why])).toEqual([gap])
})

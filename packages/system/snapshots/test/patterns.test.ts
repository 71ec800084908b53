import { relative } from 'node:path'
import { expect, test } from '#test'

const FILES = {
  'data/keep.db': '',
  'data/big.bin': '',
  'a/b': '',
  logs: '',
  'src/logs/x': '',
  'package.json': '',
  'node_modules/m/i.js': '',
}

async function gaps(belay, project, snapshots = {}) {
  project.write(FILES)
  const { ctx } = await belay.start({ plugins: { snapshots } })
  const found = (await ctx.snapshots.gaps()).map(({ path }) => relative(project.root, path)).sort()
  // A walk and a look at one path must agree.
  for (const name of Object.keys(FILES)) {
    const covered = !found.some((gap) => `${name}/`.startsWith(`${gap}/`))
    expect((await ctx.snapshots.coverage(project.path(name))).covered, name).toBe(covered)
  }
  return found.join(' ')
}

test.for([
  [{ exclude: ['data/*', '!data/keep.db'] }, 'data/big.bin node_modules'],
  [{ exclude: ['data', '!data/keep.db'] }, 'data node_modules'],
  [{ exclude: ['logs/'] }, 'node_modules src/logs'],
  [{ exclude: ['/logs', '# a comment'] }, 'logs node_modules'],
  [{ exclude: ['./a', '*.{db,bin}'] }, 'a data/big.bin data/keep.db node_modules'],
  [{ exclude: ['data'], include: ['data/keep.db', 'node_modules/'] }, 'data/big.bin'],
  [{ include: ['!a/b'] }, 'node_modules'],
])('%j leaves out %s', async ([settings, expected], { belay, project }) => {
  expect(await gaps(belay, project, settings)).toBe(expected)
})

test("an untrusted file's ! covers nothing, and takes nothing from the user's include", async ({ belay, project }) => {
  project.write({
    'belay.yml': 'plugins: { snapshots: { include: ["!a/b"] } }',
    [`${process.env.XDG_CONFIG_HOME}/belay/belay.yml`]: 'plugins: { snapshots: { exclude: [a], include: [a/b] } }',
  })
  expect(await gaps(belay, project)).toBe('node_modules')
})

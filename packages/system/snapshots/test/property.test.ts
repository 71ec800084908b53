import * as fs from 'node:fs'
import fc from 'fast-check'
import { Belay, expect, Project, test } from '#test'
import { numbered, succeeds } from '#test/undo'

const path = fc.constantFrom('a', 'b', 'd', 'd/a', 'd/e', 'd/e/b', 'new/deep/c', '.env', 'link')
const line = fc.integer({ min: 1, max: 6 })
const shell = fc.oneof(
  fc.tuple(
    fc.constantFrom(
      'rm -rf',
      'mkdir -p',
      'touch',
      'chmod 700',
      'chmod -R g+w',
      'echo more >>',
      'sed -i s/line/row/',
      ': >',
    ),
    path,
  ),
  fc.tuple(fc.constantFrom('mv', 'cp -r', 'ln -sfn', 'ln'), path, path),
  fc.constant(['git clean -fdxq']),
  fc.constant(['git checkout -q -- .']),
)
const call = fc.oneof(
  {
    weight: 3,
    arbitrary: fc
      .array(shell, { minLength: 1, maxLength: 3 })
      .map((all) => ['bash', { command: all.map((words) => words.join(' ')).join('; ') }]),
  },
  fc.tuple(path, fc.string()).map(([file_path, content]) => ['write', { file_path, content }]),
  fc
    .tuple(path, line)
    .map(([file_path, n]) => ['edit', { file_path, old_string: `line ${n}\n`, new_string: `edited ${n}\n` }]),
  fc.tuple(path, path, line).map(([from, to, n]) => {
    const hunk = `*** Update File: ${from}\n*** Move to: ${to}.moved\n@@\n-line ${n}\n+patched\n`
    return ['apply_patch', { patch: `*** Begin Patch\n${hunk}*** Add File: ${to}.added\n+added\n*** End Patch\n` }]
  }),
)

test('undoing a session of random edits, patches and commands gives the identical tree, and redo the changed one', async ({
  project,
}) => {
  let [runs, changed] = [0, 0]
  const property = fc.asyncProperty(fc.array(call, { minLength: 2, maxLength: 10, size: 'max' }), async (calls) => {
    const scratch = new Project(project.path(`run-${runs++}`))
    scratch.commit({ a: numbered(6), 'd/a': numbered(6), '.gitignore': '.env\n' })
    scratch.write({
      a: `${numbered(6)}unsaved\n`,
      b: numbered(6).replaceAll('\n', '\r\n'),
      'd/e/b': numbered(6),
      '.env': 'A=1\n',
    })
    fs.symlinkSync('d/e', scratch.path('link'))
    const before = scratch.tree()
    const belay = new Belay(scratch)
    await belay.start({ session: 'random', plugins: { 'guard-stale-write': false } })
    for (const [name, args] of calls) await belay.call(name, args, { ask: async () => 'once' })
    await belay.dispose()

    const after = scratch.tree()
    const undo = await belay.cli('undo', '--session', 'random')
    expect(scratch.tree(), undo.stderr).toEqual(before)
    if (undo.code !== 0) return
    changed++
    await succeeds(belay.cli('redo'))
    expect(scratch.tree()).toEqual(after)
  })
  await fc.assert(property, {
    seed: Number(process.env.BELAY_TEST_SEED ?? 5),
    numRuns: Number(process.env.BELAY_TEST_RUNS ?? 20),
  })
  expect(changed).toBeGreaterThan(runs / 2)
}, 600_000)

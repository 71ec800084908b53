import { spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { isChange, targetOf } from '@belay/hooks'
import { isWithin } from '@belay/paths'
import fc from 'fast-check'
import { expect, needs, Project, test } from '#test'
import { footprintIn, furnish } from './scene.ts'

// Every path is relative, and no command can climb as many folders as lie between the project and the scratch root.
const DEPTH = 'd/'.repeat(16)
const path = fc.constantFrom(
  ...[
    'a.txt',
    'b.txt',
    'n',
    'n/m',
    'src',
    'src/',
    'src/x.ts',
    'src/n',
    'link',
    'link/keep',
    'link/../n',
    '../out',
    '../n',
  ],
  ...['*.txt', 'src/*', '[an]*', '{n,b.txt}', '"n n"', '$V', '"./${V}"', './"$(echo n)"', 'n/keep'],
)
const fill = (...templates) =>
  fc
    .tuple(fc.constantFrom(...templates), path, path)
    .map(([template, one, two]) => template.replaceAll('%1', () => one).replaceAll('%2', () => two))

const simple = fill(
  ...['rm -rf %1', 'rm %1 %2', 'rmdir %1', 'mkdir -p %1', 'touch %1', 'mv %1 %2', 'cp %1 %2', 'cp -r %1 %2'],
  ...['ln -s %1 %2', 'ln -sfn %1 %2', 'echo x > %1', 'cat %1 >> %2', 'echo y | tee %1', 'truncate -s 1 %1'],
  ...['sed -i.bak s/^/z/ %1', 'sort -o %1 %2', 'chmod 700 %1', 'gzip %1', 'tar cf %1 %2', 'dd if=/dev/null of=%1'],
  ...["find %1 -name '*.t*' -delete", 'find %1 -type f -exec rm {} +', 'cd %1', 'V=%1', 'ls %1', 'false'],
  ...['for f in %1 %2; do echo z > "$f"; done', 'f() { rm -r "$1"; }; f %1', 'env -C %1 touch %2'],
)
const compound = fc
  .tuple(fc.constantFrom('A', 'A', 'A && B', 'A || B', '(A); B', 'if A; then B; fi', '{ A; B; }', 'E'), simple, simple)
  .map(([shape, a, b]) =>
    shape.replace(
      /[ABE]/g,
      (slot) => ({ A: `{ ${a}; }`, B: `{ ${b}; }`, E: `eval '${a.replaceAll("'", '"')}'` })[slot],
    ),
  )
const script = fc.array(compound, { minLength: 1, maxLength: 3 }).map((parts) => `V=b.txt; ${parts.join('; ')}`)

test('every change that a generated command really makes was predicted', ({ project, skip }) => {
  needs(skip, 'bash', 'find', 'sed', 'tar', 'gzip')
  const counts = { runs: 0, checked: 0 }
  const property = fc.property(script, (command) => {
    const scratch = new Project(project.path('scratch'))
    const inner = new Project(scratch.path(`${DEPTH}app`))
    furnish(inner)
    const footprint = footprintIn(inner, command)
    const changes = footprint.filter(isChange).flatMap((effect) => [effect.path, targetOf(effect)])
    const before = scratch.tree()
    // The size limit ends `cat a >> a`.
    spawnSync('bash', ['-c', `ulimit -f 64; ${command}`], {
      cwd: inner.root,
      stdio: 'ignore',
      env: { PATH: process.env.PATH },
    })
    const after = scratch.tree()
    rmSync(scratch.root, { recursive: true })

    const changed = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name])
    // A new folder may also be there because something was made inside it.
    const predicted = (name) =>
      changes.some(
        (path) =>
          isWithin(path, scratch.path(name)) ||
          (!before[name] && name.endsWith('/') && isWithin(scratch.path(name), path)),
      )
    counts.runs++
    if (footprint.some(({ kind }) => kind === 'unknown')) return
    if (changed.length > 0) counts.checked++
    expect(changed.filter((name) => !predicted(name))).toEqual([])
  })
  fc.assert(property, { seed: 6, numRuns: 200 })
  // Calling everything unknown would pass too.
  expect(counts.checked).toBeGreaterThan(counts.runs / 2)
})

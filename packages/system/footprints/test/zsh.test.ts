import { spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { shellFootprint } from '@belay/footprints'
import { isChange, targetOf } from '@belay/hooks'
import { isWithin } from '@belay/paths'
import { expect, needs, Project, test } from '#test'

const FILES = { x: 'x', 'a b': 'ab', 'src/y': 'y', '../other/keep': 'keep', '../f': 'f', '../2': '2' }

/** Under zsh each of these destroys something that bash would not touch. */
const DIFFERENT = [
  'a=(x ../other); rm -rf $a',
  'a=(x ../other); rm -rf "${a[2]}"',
  'a=(../other x); rm -rf ${a[1]}',
  'a=(x ../other); rm -rf $a[2]',
  'a=(x ../other); for f in $a; do rm -r "$f"; done',
  'echo x >! ../f',
  'echo x >>! ../f',
  '{ echo x; } >! ../f',
  'echo x | cd ..; rm -r other',
  'echo ../other | read d; rm -r $d',
  'f=../other/keep; rm -r $f:h',
  'rm -r $PWD:h/other',
  'f=../other/keep; rm -r "${f:h}"',
  'v="x ../f"; rm $=v',
  'v="x ../f"; rm ${=v}',
  'v="../o*"; rm -r $~v',
  'v=x,../f; rm ${(s:,:)v}',
  'v="a b"; rm $v',
  'n=2; rm -f ../{1..$n}',
  'cd src; cd app/src other; rm -f keep',
  'chdir ..; rm -r other',
  'repeat 1 rm -r ../other',
  'noglob rm -r ../other',
  'nocorrect rm -r ../other',
  '{rm -r ../other}',
  'set -A a ../other; rm -r $a',
  'argv=(../other); rm -r "$@"',
  'cdpath=(..); cd other; rm keep',
  'rm -r ../*(.)',
  'ls *(e:"rm -f ../f":)',
  'd=src; print -v d ../other; rm -rf $d',
  'for d (../other) rm -r $d',
]

test('what zsh really destroys was predicted, or is said to be unknown', ({ project, skip }) => {
  needs(skip, 'zsh')
  for (const command of DIFFERENT) {
    const scratch = new Project(project.path('scratch'))
    const inner = new Project(scratch.path('d/d/app'))
    inner.write(FILES)
    const context = { cwd: inner.root, home: process.env.HOME }
    const footprints = [
      shellFootprint(command, { ...context, zsh: true }),
      shellFootprint(`zsh -c '${command}'`, context),
    ]
    const before = scratch.tree()
    spawnSync('zsh', ['-fc', command], { cwd: inner.root, stdio: 'ignore', env: { PATH: process.env.PATH } })
    const after = scratch.tree()
    const lost = Object.keys(before).filter((name) => before[name] !== after[name])
    expect.soft(lost, command).not.toEqual([])
    for (const footprint of footprints.filter((one) => !one.some(({ destructive }) => destructive))) {
      const predicted = footprint.filter(isChange).map(targetOf)
      expect
        .soft(
          lost.filter((name) => !predicted.some((path) => isWithin(path, scratch.path(name)))),
          command,
        )
        .toEqual([])
    }
    rmSync(scratch.root, { recursive: true })
  }
})

test('what both shells read alike stays known', ({ project }) => {
  project.write(FILES)
  const context = { cwd: project.root, home: process.env.HOME }
  for (const command of [
    'a=(x src); rm -r "${a[@]}"',
    'd=src; rm -rf $d "$d"/* ${d}.bak',
    'for f in src/*; do mv "$f" "${f%y}z"; done',
    'ls | head -1; rm x',
    '[ "$a" == b ] && echo "$PWD: $HOME" > x',
    'f=$(mktemp); echo hi > "$f"',
  ]) {
    expect.soft(shellFootprint(command, { ...context, zsh: true }), command).toEqual(shellFootprint(command, context))
  }
})

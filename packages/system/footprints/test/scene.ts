import { symlinkSync } from 'node:fs'
import { relative } from 'node:path'
import { shellFootprint } from '@belay/footprints'
import { hasPath, targetOf } from '@belay/hooks'
import { expect, test } from '#test'

/** A small project with a folder beside it, and a link to that folder. */
export function furnish(project) {
  project.write({
    'a.txt': 'a\n',
    'b.txt': 'b\n',
    '.env': 'KEY=1\n',
    'src/x.ts': 'x\n',
    '.git/config':
      '[remote "origin"]\nurl = git@example.invalid:o/r.git\n[remote "near"]\nurl = ../near.git\n[alias]\nup = push\n',
    '../out/deep/keep': 'keep\n',
  })
  symlinkSync('../out/deep', project.path('link'))
}

export function footprintIn(project, command) {
  const { HOME, TMPDIR } = process.env
  const env = { TMPDIR, OUT: '../out', API_TOKEN: 'hunter2' }
  return shellFootprint(command, { cwd: project.root, env, home: HOME })
}

/** All but the plain `exec` effects, in short: `delete ../x`, `write some src`, `risk remote`, `destructive`. */
function summary(project, command) {
  const short = (path) => {
    const name = path.replace(process.env.HOME, '~').replace(process.env.TMPDIR, '$TMPDIR')
    return name.startsWith(project.path('..')) ? relative(project.root, name) || '.' : name
  }
  const lines = footprintIn(project, command).flatMap((effect) => {
    if (effect.kind === 'exec') return effect.risk ? [`risk ${effect.risk.kind}`] : []
    if (effect.kind === 'network') return [`network ${effect.host ?? ''}`.trim()]
    if (!hasPath(effect))
      return [effect.reason.includes('failed') ? 'crash' : effect.destructive ? 'destructive' : 'unknown']
    if (effect.git) return [`git ${short(effect.path)}`]
    const extent = effect.keepsIgnored ? ' unignored' : effect.partial ? ' some' : ''
    return [`${effect.kind}${extent} ${short(targetOf(effect))}`]
  })
  return [...new Set(lines)].sort().join(', ')
}

/** Each row is a command and its whole footprint. The commands are only read, never run. */
export function table(title, rows) {
  test(title, ({ project }) => {
    furnish(project)
    for (const [command, effects] of rows) {
      expect.soft(summary(project, command), command).toBe(effects.split(', ').sort().join(', '))
    }
  })
}

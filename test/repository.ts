import * as fs from 'node:fs'
import { join } from 'node:path'
import type { Project } from '#test'

/** All that `belay undo --git` promises to put back, as git itself tells it. */
export function gitState(project: Project, refs = ['refs/heads', 'refs/tags', 'refs/notes']) {
  const ask = (...args: string[]): string => {
    try {
      return project.git(...args)
    } catch {
      return 'fails'
    }
  }
  const gitDir = ask('rev-parse', '--absolute-git-dir')
  const operation = fs
    .readdirSync(gitDir, { recursive: true })
    .filter((name) => /^(rebase-|sequencer|MERGE_(HEAD|MSG))/.test(name))
    .sort()
  return {
    head: [
      ask('symbolic-ref', '-q', 'HEAD'),
      ...['HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'].map((name) => ask('rev-parse', '-q', '--verify', name)),
    ],
    refs: ask('for-each-ref', ...refs),
    stashes: ask('stash', 'list', '--format=%H %gd %gs', '--date=raw'),
    index: ask('ls-files', '--stage', '-v'),
    status: ask('status', '--porcelain'),
    operation: operation.map((name) => [
      name,
      fs.statSync(join(gitDir, name)).isFile() && project.read(join(gitDir, name)),
    ]),
    files: project.tree(),
  }
}

/** Has git forget all that no ref reaches. */
export function collectGarbage(project: Project): void {
  const logs = ['HEAD', ...project.git('for-each-ref', '--format=%(refname)', 'refs/heads').split('\n').filter(Boolean)]
  for (const log of logs) {
    try {
      project.git('reflog', 'expire', '--expire=now', '--expire-unreachable=now', log)
    } catch {
      // An unborn HEAD has no reflog.
    }
  }
  project.git('gc', '-q', '--prune=now')
}

export const fsck = (project: Project): string => project.git('fsck', '--full', '--no-dangling', '--no-progress')

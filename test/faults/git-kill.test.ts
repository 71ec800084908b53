import * as fs from 'node:fs'
import { join } from 'node:path'
import { belayHome, WorkspaceStore } from '@belay/session'
import { Belay, expect, Project, test } from '#test'
import { collectGarbage, fsck, gitState } from '#test/repository'
import { LONG } from '../long.ts'
import { bundled, node } from './bundle.ts'
import { PATIENCE, SEED } from './seed.ts'

const COMMAND = 'git stash drop stash@{1} && git tag -d v1 && git reset --hard && git switch feat && git rebase main'
let made = 0

/** A step that has changed every kind of thing, and has stopped at a conflict. */
async function scene(parent) {
  const project = new Project(parent.path(`scene-${made++}`))
  project.commit({ a: 'base', b: 'b' })
  project.git('switch', '-qc', 'feat')
  project.commit({ a: 'feat' })
  project.git('switch', '-q', 'main')
  project.commit({ a: 'main' })
  project.git('tag', '-m', 'One', 'v1')
  for (const b of ['older', 'newer', 'staged']) {
    project.write({ b })
    project.git(...(b === 'staged' ? ['add', 'b'] : ['stash', '-q']))
  }
  const start = gitState(project)
  const belay = new Belay(project)
  await belay.cli('call', 'bash', JSON.stringify({ command: COMMAND }))
  collectGarbage(project)
  return { project, belay, start, end: gitState(project) }
}

/** Runs the undo with a `git` that kills it once `at` have run. Some run side by side, so the count may pass `at`. */
async function undoUntil(project, at: number): Promise<number> {
  const [bin, count] = [`${project.root}.bin`, `${project.root}.count`]
  const wrapper = `#!/bin/sh\nPATH=\${PATH#*:} git "$@"; status=$?; echo >> ${count}\n[ $(wc -l < ${count}) -ge ${at} ] && kill -9 $PPID; exit $status`
  fs.mkdirSync(bin)
  fs.writeFileSync(join(bin, 'git'), wrapper, { mode: 0o755 })
  await node(project.root, [await bundled(), 'undo', '--git'], { PATH: `${bin}:${process.env.PATH}` })
  return fs.statSync(count).size
}

test(
  'an undo of git that is killed after any git command is finished by undo, or taken back by redo',
  PATIENCE,
  async ({ project: parent }) => {
    const total = await undoUntil((await scene(parent)).project, 1e6)
    let resumed = 0
    // The last ones are those that write.
    for (let at = total - (LONG ? 0 : SEED % 3); at > (LONG ? 0 : total - 12); at -= LONG ? 1 : 4) {
      for (const command of ['undo', 'redo']) {
        const { project, belay, start, end } = await scene(parent)
        await undoUntil(project, at)
        const isHalfDone = fs.existsSync(
          join(new WorkspaceStore(belayHome(), project.root).folder, 'snapshots/restoring.json'),
        )
        if (isHalfDone) resumed++
        else expect(gitState(project)).toEqual(end)
        const { stderr } = await belay.cli(...(isHalfDone ? [command] : ['undo', '--git']))
        expect([gitState(project), fsck(project)], `${command} after ${at} of ${total}: ${stderr}`).toEqual([
          isHalfDone && command === 'redo' ? end : start,
          '',
        ])
      }
    }
    expect(resumed).toBeGreaterThan(2)
  },
)

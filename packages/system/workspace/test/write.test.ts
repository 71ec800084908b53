import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { expect, fromSource, test } from '#test'
import { stageWrite } from '../src/index.ts'

/** Runs `code` in a process of its own, in which no file can grow past 1 MB. */
function limited(project, code) {
  const [node, ...args] = fromSource('packages/system/workspace/src/write.ts')
  const script = `const { stageWrite } = await import(${JSON.stringify(args.pop())}); ${code}`
  const command = [node, ...args, '--input-type=module', '-e', script]
  return spawnSync('sh', ['-c', 'ulimit -f 2048 && exec "$@"', 'sh', ...command], {
    cwd: project.root,
    encoding: 'utf8',
  })
}

test('a write that runs out of room, or is killed, leaves the old content whole', ({ project }) => {
  project.write({ plain: 'old', linked: 'old' })
  fs.linkSync(project.path('linked'), project.path('twin'))
  const before = project.tree()
  const { stdout, signal } = limited(
    project,
    `for (const name of ['plain', 'linked', 'new/file']) {
      try { stageWrite(process.cwd() + '/' + name, Buffer.alloc(3e6, 'x')).commit() } catch ({ code }) { console.log(code) }
    }
    stageWrite(process.cwd() + '/plain', Buffer.from('new'))
    process.kill(process.pid, 'SIGKILL')`,
  )
  expect([stdout, signal]).toEqual(['EFBIG\nEFBIG\nEFBIG\n', 'SIGKILL'])
  const entries = Object.entries(project.tree())
  expect(entries.filter(([name]) => name.startsWith('.belay-'))).toHaveLength(1)
  expect(Object.fromEntries(entries.filter(([name]) => !name.startsWith('.belay-')))).toEqual(before)
})

test('a replaced file keeps its owner and its whole mode', ({ project }) => {
  project.write({ a: 'old' })
  const path = project.path('a')
  if (process.getuid() === 0) fs.chownSync(path, 1234, 2345)
  fs.chmodSync(path, 0o4750)
  const { uid, gid, mode } = fs.statSync(path)
  stageWrite(path, Buffer.from('new')).commit()
  expect(fs.statSync(path)).toMatchObject({ uid, gid, mode })
  expect(project.read('a')).toBe('new')
})

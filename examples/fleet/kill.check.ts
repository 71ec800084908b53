// `npm run test:fleet`. It is not named `.test.ts`, since `npm test` has no Temporal.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { startFleet } from './fleet.ts'
import { TASKS } from './scripted.ts'

/** The command lines of all that runs under a process. */
function below(pid) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/))
  const under = (parent) =>
    rows.filter(([, ppid]) => ppid === `${parent}`).flatMap(([id, , ...args]) => [args.join(' '), ...under(id)])
  return under(pid)
}

const skip = spawnSync('temporal', ['--version']).error && !process.env.CI && 'This needs `temporal` on the PATH.'

test('twenty tasks end as they should, though a worker is killed in the middle of a call', {
  skip,
  timeout: 400_000,
}, async (t) => {
  const home = mkdtempSync(join(tmpdir(), 'belay-fleet-home-'))
  Object.assign(process.env, { HOME: home, XDG_CACHE_HOME: home, XDG_DATA_HOME: home, XDG_STATE_HOME: home })
  const fleet = await startFleet()
  t.after(async () => {
    await fleet.stop()
    for (const folder of [home, fleet.folder]) rmSync(folder, { recursive: true })
  })

  const asked = new Set()
  const running = Promise.all(TASKS.map((task) => fleet.run(task, () => asked.add(task.id) && task.id !== 'task-10')))
  while (!below(fleet.workers[0].pid).includes('sleep 1')) await sleep(50)
  fleet.workers[0].kill('SIGKILL')
  const results = await running

  const git = (cwd, ...args) => execFileSync('git', args, { cwd: join(fleet.folder, cwd), encoding: 'utf8' }).trim()
  let interrupted = 0
  for (const [index, { id }] of TASKS.entries()) {
    const [workspace, fails] = [`worktrees/${id}`, (index + 1) % 7 === 0]
    assert.match(results[index], fails ? /^failed.*Undo: done$/ : /^done$/, id)
    assert.equal(git(workspace, 'status', '--porcelain'), '', id)
    assert.equal(git(workspace, 'log', '-1', '--format=%s'), fails ? 'Start' : `Task ${index + 1}`, id)

    const env = { ...process.env, BELAY_HOME: join(fleet.folder, 'state') }
    const log = execFileSync(process.execPath, [join(import.meta.dirname, '../../dist/belay.cjs'), 'log', '--json'], {
      cwd: join(fleet.folder, workspace),
      env,
    })
    const records = `${log}`
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    const resultOf = (call) => records.find((record) => record.type === 'result' && record.id === call.id)
    const calls = records.filter(({ type, args }) => type === 'call' && !args.command.startsWith('test'))
    const finished = calls.filter((call) => resultOf(call)?.status === 'ok').map(({ args }) => args.command)
    assert.deepEqual(finished, TASKS[index].prompt.split('\n').slice(0, id === 'task-10' ? 3 : 4), id)
    interrupted += calls.filter((call) => !resultOf(call)).length
  }
  assert.ok(interrupted > 0, 'The kill has interrupted no call.')
  assert.equal(asked.size, 4)
  assert.equal(git('remote.git', 'branch', '--format=%(refname:short)'), 'task-15\ntask-20\ntask-5')
})

import * as fs from 'node:fs'
import { basename } from 'node:path'
import { belayHome, WorkspaceStore } from '@belay/session'
import { Belay, expect, Project, test } from '#test'
import { ageLocks, runUntil, shuffled } from './kills.ts'
import { KILLS, PATIENCE, SEED } from './seed.ts'

const lines = (word) => Array.from({ length: 60 }, (_, i) => `${word} ${i}\n`).join('')

const PATCH = `*** Begin Patch
*** Update File: a.txt
-a 1
+patched a
*** Update File: src/b.txt
*** Move to: moved/here/b.txt
-b 1
+patched b
*** Delete File: src/c.txt
*** Add File: added/d.txt
+d
*** Update File: run.sh
-run 1
+patched run
*** Update File: linked.txt
-linked 1
+patched through both names
*** End Patch`

const COMMAND = 'rm -r src shortcut; echo new > new.txt; echo more >> a.txt; chmod 600 run.sh; echo short > linked.txt'

const call = (tool, args) => ['call', tool, JSON.stringify(args), '--session', 's', '--yes']
const edit = (file_path, word) => call('edit', { file_path, old_string: `${word} 1\n`, new_string: 'a longer line\n' })

/** `victim` is the command that is killed, and `inside` what its changes to the workspace count as. */
const SCENES = [
  {
    inside: 'write',
    first: call('read', { file_path: 'a.txt' }),
    victim: call('write', { file_path: 'a.txt', content: lines('new') }),
  },
  { inside: 'write', victim: call('write', { file_path: 'new/deep/é f.txt', content: lines('new') }) },
  { inside: 'write', victim: edit('shortcut', 'b') },
  { inside: 'write', victim: edit('linked.txt', 'linked') },
  { inside: 'patch', victim: call('apply_patch', { patch: PATCH }) },
  { victim: call('bash', { command: COMMAND }) },
  { inside: 'undo', first: call('apply_patch', { patch: PATCH }), victim: ['undo'] },
  { inside: 'undo', first: call('bash', { command: COMMAND }), victim: ['undo'] },
]
const PHASES = ['write', 'patch', 'snapshot', 'undo', 'log', 'state']

/** These two are one file. It is written in place, since a rename would part them, and so it alone can tear. */
const HARD_LINKED = ['linked.txt', 'twin.txt']

/** For each phase that a scene has, a pattern for the paths that change in it. */
function placesOf({ inside }) {
  const [workspace, snapshots] = ['/scene-\\d+/', '/snapshots(/|$)']
  const always = { log: '/log\\.jsonl$', state: '/sessions/s/state|/locks/' }
  if (inside === 'undo') return { undo: `${workspace}|${snapshots}`, ...always }
  return { snapshot: snapshots, ...always, ...(inside && { [inside]: workspace }) }
}

let made = 0

/** Sets a scene in a new workspace, and runs its victim up to a moment. */
async function play(parent, scene, phase, killAt) {
  const project = new Project(parent.path(`scene-${made++}`))
  const belay = new Belay(project)
  const store = new WorkspaceStore(belayHome(), project.root)
  project.write({
    'a.txt': lines('a'),
    'src/b.txt': lines('b'),
    'src/c.txt': lines('c'),
    'run.sh': lines('run'),
    'linked.txt': lines('linked'),
  })
  fs.chmodSync(project.path('run.sh'), 0o755)
  fs.linkSync(project.path('linked.txt'), project.path('twin.txt'))
  fs.symlinkSync('src/b.txt', project.path('shortcut'))
  const start = project.tree()
  if (scene.first) expect(await belay.cli(...scene.first)).toMatchObject({ code: 0 })
  const old = project.tree()

  const ended = await runUntil(project.root, scene.victim, phase ? placesOf(scene)[phase] : '', killAt)
  return { project, belay, store, start, old, ended, moments: ended.moments }
}

async function killAndRecover(parent, { scene, index, phase, finished }) {
  const { project, belay, store, start, old, ended, moments } = await play(parent, scene, phase, index)
  const where = `seed ${SEED}, scene ${SCENES.indexOf(scene)}, moment ${index}: ${JSON.stringify(moments)}`
  // A snapshot may skip its index, and so have fewer moments than in the rehearsal.
  if (ended.code === 0 && index > 0) return killAndRecover(parent, { scene, index: index - 1, phase, finished })
  expect({ signal: ended.signal, moments }, where).toEqual({
    signal: 'SIGKILL',
    moments: [{ call: expect.any(String), path: expect.stringMatching(placesOf(scene)[phase]) }],
  })

  const left = project.tree()
  const isDraft = (name) => basename(name).startsWith('.belay-')
  const files = Object.keys({ ...old, ...left, ...finished }).filter((name) => !name.endsWith('/') && !isDraft(name))
  // A patch moves a file first and changes it then, so for a moment its old content has the new name.
  const wholes = (name) => [old[name], finished[name], ...(name.startsWith('moved/') ? [old['src/b.txt']] : [])]
  const torn = files.filter((name) => !wholes(name).includes(left[name]))
  expect(
    torn.filter((name) => !HARD_LINKED.includes(name)),
    where,
  ).toEqual([])
  const log = store.log('s').path
  const seen = {
    [phase]: true,
    'left a draft': Object.keys(left).some(isDraft),
    'left some files old and some new': [old, finished].every((tree) =>
      files.some((name) => left[name] !== tree[name]),
    ),
    'tore a hard-linked file': torn.length > 0,
    'tore a log record': fs.existsSync(log) && /[^\n]$/.test(fs.readFileSync(log, 'utf8')),
  }

  ageLocks(store.folder)
  expect(await belay.cli('log'), where).toMatchObject({ code: 0 })
  const undone = await belay.cli('undo')
  expect(undone.stderr, where).toMatch(/^(Nothing to undo\.\n)?$/)
  expect(project.tree(), where).toEqual(start)
  expect(fs.statSync(project.path('twin.txt')).nlink, where).toBe(2)

  // The locks of the dead process hold up nobody, and a torn record does not swallow the next.
  expect(await belay.cli(...edit('a.txt', 'a')), where).toMatchObject({ code: 0, stderr: '' })
  expect([...store.log('s').entries()].at(-1), where).toMatchObject({ type: 'result', name: 'edit', status: 'ok' })
  expect(await belay.cli('undo'), where).toMatchObject({ code: 0, stderr: '' })
  expect(project.tree(), where).toEqual(start)
  return Object.keys(seen).filter((what) => seen[what])
}

/** As many kills for each phase, at no moment twice until each has had its turn. The first tears a write. */
function choose(moments) {
  return PHASES.flatMap((phase) => {
    const order = shuffled(moments.filter((moment) => moment.phase === phase))
    order.unshift(
      ...order.splice(
        order.findIndex(({ call }) => call === 'half a write'),
        1,
      ),
    )
    return Array.from({ length: KILLS }, (_, i) => order[i % order.length])
  })
}

test(
  'after kill -9 at any moment, files are whole, the store opens and undo restores the start',
  PATIENCE,
  async ({ project }) => {
    const moments = []
    for (const scene of SCENES) {
      const rehearsal = await play(project, scene, undefined, 'never')
      expect(rehearsal.ended.code, rehearsal.ended.stdout).toBe(0)
      const finished = rehearsal.project.tree()
      for (const [phase, places] of Object.entries(placesOf(scene))) {
        const inside = rehearsal.moments.filter(({ path }) => new RegExp(places).test(path))
        moments.push(...inside.map(({ call }, index) => ({ scene, index, phase, finished, call })))
      }
    }

    const tally = {}
    const queue = choose(moments)
    const lane = async () => {
      for (let kill = queue.pop(); kill; kill = queue.pop()) {
        for (const what of await killAndRecover(project, kill)) tally[what] = (tally[what] ?? 0) + 1
      }
    }
    const lanes = [lane(), lane()]
    await Promise.all(lanes).finally(() => {
      queue.length = 0
      return Promise.allSettled(lanes)
    })

    const possible = PHASES.map((phase) => `${phase} ${moments.filter((moment) => moment.phase === phase).length}`)
    console.log(`Moments: ${possible.join(', ')}. Kills:`, tally)
    for (const phase of PHASES) expect(tally[phase], phase).toBe(KILLS)
    // A torn write does the first two. The third is left to chance, so a small sample may miss it.
    const harms = ['left a draft', 'tore a log record', ...(KILLS >= 7 ? ['left some files old and some new'] : [])]
    for (const harm of harms) expect(tally[harm], harm).toBeGreaterThan(0)
  },
)

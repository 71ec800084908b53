// A full disk under each writer besides the file tools: git's steps, copies of large, live and outside files, and upkeep.
import { randomBytes } from 'node:crypto'
import { expect, needs, vi } from '#test'
import { CRASH, PATIENCE } from './seed.ts'
import { call, FULL, rooms, test } from './volume.ts'

const bash = (command) => [...call('bash', { command }), '--yes']
const stateOf = (project) => ({
  files: project.tree(),
  outside: project.exists('../outside') && project.bytes('../outside'),
})

/** What makes each file, its command, and about how many pages its step takes. */
const WRITERS = {
  'large file': ['head -c 2500000 /dev/urandom > large', 'rm large', 700],
  database: ['sqlite3 dev.db "PRAGMA journal_mode = WAL; CREATE TABLE t AS SELECT randomblob(60000)"', 'rm dev.db', 50],
  'file outside': ['head -c 40000 /dev/urandom > ../outside', 'rm ../outside', 25],
}

test.for(Object.entries(WRITERS).flatMap(([name, [, , most]]) => rooms(most, 1).map((pages) => [name, pages])))(
  'deleting a %s with %i pages left for state is refused or can be undone',
  PATIENCE,
  async ([name, pages], { volumes, skip }) => {
    needs(skip, 'sqlite3')
    const { project } = volumes
    const [prepare, command] = WRITERS[name]
    volumes.sh(prepare)
    const start = stateOf(project)
    volumes.fill('state', pages)
    const { code, said } = await volumes.belay(name === 'file outside' ? bash(command) : call('bash', { command }))
    expect(said).not.toMatch(/Cannot read|BELAY_DEBUG/)
    volumes.free('state')
    if (code === 0) expect(await volumes.belay(['undo']), said).toMatchObject({ code: 0 })
    else expect(said).toMatch(FULL)
    expect(stateOf(project), said).toEqual(start)
  },
)

const git = (command) => `git -c user.name=T -c user.email=t@example.invalid ${command}`
const VIEW =
  'git for-each-ref; git stash list --format=%H; git ls-files -s; git status --short; cat a; git fsck --no-dangling'
const LOSS = `git stash drop -q && git reset -q --hard HEAD~ && git branch -qD side`

function repository(volumes): string {
  volumes.sh(
    `git init -qb main; echo 1 > a; git add a; ${git('commit -qm One')}; echo 2 > a; ${git('commit -qam Two')}`,
  )
  volumes.sh(`git branch side; echo 3 > a; ${git('stash -q')}; echo 4 > a; git add a`)
  return volumes.sh(VIEW)
}

test.for(rooms(30, 2))(
  'what git loses with %i pages left for state is refused or can be undone',
  PATIENCE,
  async (pages, { volumes }) => {
    const start = repository(volumes)
    volumes.fill('state', pages)
    const { code, said } = await volumes.belay(call('bash', { command: LOSS }))
    volumes.free('state')
    if (code === 0) expect(await volumes.belay(['undo', '--git']), said).toMatchObject({ code: 0 })
    else expect(said).toMatch(FULL)
    expect(volumes.sh(VIEW), said).toBe(start)
  },
)

test.for(['workspace', 'state'].flatMap((volume) => rooms(8, 1).map((pages) => [volume, pages])))(
  'an undo of git with a %s disk that has %i pages left finishes once there is room',
  PATIENCE,
  async ([volume, pages], { volumes }) => {
    const start = repository(volumes)
    expect(await volumes.belay(call('bash', { command: LOSS }))).toMatchObject({ code: 0 })
    volumes.fill(volume, pages)
    const { code, said } = await volumes.belay(['undo', '--git'])
    expect(said).not.toMatch(CRASH)
    volumes.free(volume)
    if (code !== 0)
      await volumes.belay(['undo', '--git']).then((again) => expect(again.code, said + again.said).toBe(0))
    expect(volumes.sh(VIEW), said).toBe(start)
  },
)

test.for(rooms(20, 1))(
  "a host's call through the daemon, with %i pages left, is denied or can be undone",
  PATIENCE,
  async (pages, { volumes }) => {
    vi.stubEnv('BELAY_DAEMON', undefined)
    const { project } = volumes
    project.write({ a: randomBytes(9000), b: 'b' })
    const start = project.tree()
    const hook = (hook_event_name) =>
      volumes.belay(
        ['hook', 'claude'],
        JSON.stringify({ hook_event_name, session_id: 's', tool_name: 'Bash', tool_input: { command: 'npm test' } }),
      )
    volumes.fill('state', pages)
    try {
      const { code, stdout, said } = await hook('PreToolUse')
      expect(code, said).toBe(0)
      if (stdout) return expect(stdout).toMatch(new RegExp(`"deny".*(${FULL.source})`))
      volumes.sh('rm a')
      await hook('PostToolUse')
    } finally {
      volumes.free('state')
      await volumes.belay(['daemon', 'stop'])
    }
    expect(await volumes.belay(['undo'])).toMatchObject({ code: 0 })
    expect(project.tree()).toEqual(start)
  },
)

test('on full disks, gc, an install and an image lose nothing', PATIENCE, async ({ volumes }) => {
  const { project } = volumes
  const settings = JSON.stringify({ model: 'x'.repeat(4000) })
  project.write({
    a: 'a',
    '.claude/settings.local.json': settings,
    'dot.gif': Buffer.concat([Buffer.from('GIF89a'), Buffer.alloc(90_000)]),
  })
  const start = project.tree()
  await volumes.belay(call('bash', { command: 'rm a' }))

  volumes.fill('workspace')
  expect(await volumes.belay(['install', 'claude'])).toMatchObject({ code: 2, said: expect.stringMatching(FULL) })
  volumes.free('workspace')
  volumes.fill('state', 6)
  expect((await volumes.belay(call('read', { file_path: 'dot.gif' }))).said).toMatch(/image is left out.*no space left/)
  volumes.free('state')
  volumes.fill('state')
  expect((await volumes.belay(['gc'])).said).not.toMatch(CRASH)
  volumes.free('state')

  expect(await volumes.belay(['undo'])).toMatchObject({ code: 0 })
  expect(project.tree()).toEqual(start)
})

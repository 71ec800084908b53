import { expect } from '#test'
import { PATIENCE } from './seed.ts'
import { call, FULL, rooms, test } from './volume.ts'

const big = (word) => `${word}\n${`${word} and more\n`.repeat(700)}`
const FILES = { 'a.txt': big('a'), 'src/b.txt': big('b'), 'src/c.txt': big('c') }
const PATCH =
  '*** Begin Patch\n*** Delete File: src/c.txt\n*** Update File: a.txt\n-a\n+1\n*** Update File: src/b.txt\n-b\n+2\n*** End Patch'
const CALLS = {
  write: call('write', { file_path: 'new/d.txt', content: big('d') }),
  edit: call('edit', { file_path: 'a.txt', old_string: 'a\n', new_string: 'edited\n' }),
  patch: call('apply_patch', { patch: PATCH }),
  command: call('bash', { command: 'rm -r src; echo more >> a.txt' }),
}

test.for(['write', 'edit', 'patch'])(
  'on a full workspace disk, %s changes nothing and says why',
  PATIENCE,
  async (name, { volumes }) => {
    volumes.project.write(FILES)
    const start = volumes.project.tree()
    // The patch has room for its first file, and not for its second.
    volumes.fill('workspace', name === 'patch' ? 3 : 1)
    expect(await volumes.belay(CALLS[name])).toMatchObject({ code: 1, said: expect.stringMatching(FULL) })
    expect(volumes.project.tree()).toEqual(start)
  },
)

test.for(['workspace', 'state'])(
  'an undo that meets a full %s disk says why, and works once there is room',
  PATIENCE,
  async (volume, { volumes }) => {
    const { project } = volumes
    project.write(FILES)
    const start = project.tree()
    expect(await volumes.belay(CALLS.command)).toMatchObject({ code: 0 })
    const changed = project.tree()
    volumes.fill(volume, volume === 'workspace' ? 3 : 0)
    expect(await volumes.belay(['undo'])).toMatchObject({ code: 1, said: expect.stringMatching(FULL) })
    for (const [name, entry] of Object.entries(project.tree())) {
      if (!name.endsWith('/')) expect([start[name], changed[name]], name).toContain(entry)
    }
    volumes.free(volume)
    expect(await volumes.belay(['undo'])).toMatchObject({ code: 0 })
    expect(project.tree()).toEqual(start)
  },
)

test.for(['patch', 'command'].flatMap((name) => rooms(20, 3).map((pages) => [name, pages])))(
  'a %s with %i pages left for state is refused or can be undone',
  PATIENCE,
  async ([name, pages], { volumes }) => {
    const { project } = volumes
    project.write(FILES)
    const start = project.tree()
    volumes.fill('state', pages)
    const { code, said } = await volumes.belay(CALLS[name])
    expect(said).not.toMatch(/Cannot read|BELAY_DEBUG/)
    if (code !== 0) {
      expect(said).toMatch(FULL)
      expect(project.tree()).toEqual(start)
      return
    }
    expect(project.tree()).not.toEqual(start)
    volumes.free('state')
    expect(await volumes.belay(['undo']), said).toMatchObject({ code: 0 })
    expect(project.tree()).toEqual(start)
  },
)

test(
  'with a read-only state folder nothing changes, the cause is named, and what only looks still works',
  PATIENCE,
  async ({ volumes }) => {
    const { project } = volumes
    project.write(FILES)
    const start = project.tree()
    expect(await volumes.belay(CALLS.edit)).toMatchObject({ code: 0 })
    const edited = project.tree()
    volumes.remountState('ro')

    const event = {
      hook_event_name: 'PreToolUse',
      session_id: 's',
      tool_name: 'Bash',
      tool_input: { command: 'rm a.txt' },
    }
    const [refused, undo, hook, ...looks] = await Promise.all([
      volumes.belay(CALLS.command),
      volumes.belay(['undo']),
      volumes.belay(['hook', 'claude'], JSON.stringify(event)),
      ...[['log'], ['diff'], ['check', '--shell', 'rm a.txt']].map((argv) => volumes.belay(argv)),
    ])
    expect([refused, undo, ...looks].map(({ code }) => code)).toEqual([3, 1, 0, 0, 0])
    expect(JSON.parse(hook.stdout).hookSpecificOutput.permissionDecision).toBe('deny')
    for (const { said } of [refused, undo, hook]) {
      expect(said).toMatch(/read-only file system.*(BELAY_HOME|belay doctor)/s)
    }
    expect(project.tree()).toEqual(edited)

    volumes.remountState('rw')
    expect(await volumes.belay(['undo'])).toMatchObject({ code: 0 })
    expect(project.tree()).toEqual(start)
  },
)

// Disks that this machine may not have. Mounting them takes root, so only the long run does it, in a private namespace.
import { spawnSync } from 'node:child_process'
import { test as base, expect, needs } from '#test'
import { LONG } from '../long.ts'
import { bundled } from './bundle.ts'

const test = base.runIf(LONG && process.getuid?.() === 0)

/** Runs a script in its own mounts and processes, which all end with it. */
async function inNamespace(cwd: string, script: string): Promise<string> {
  const functions = `belay() { "${process.execPath}" "${await bundled()}" "$@"; }
agent() { belay call bash "{\\"command\\":\\"$1\\"}" --sandbox external >&2; }`
  const argv = ['--mount', '--pid', '--fork', '--mount-proc', 'bash', '-ec', `${functions}\n${script}`]
  const { status, stdout, stderr } = spawnSync('unshare', argv, { cwd, encoding: 'utf8' })
  expect(status, stdout + stderr).toBe(0)
  return stdout
}

test('where the disk can clone, a large file takes no room, and comes back', async ({ project, skip }) => {
  needs(skip, 'unshare', 'mkfs.xfs')
  const output = await inNamespace(
    project.root,
    `truncate -s 400M image; mkfs.xfs -q image; mkdir disk; mount -o loop image disk
    export BELAY_HOME=$PWD/disk/state; mkdir -p disk/app; cd disk/app; touch belay.yml
    used() { sync -f .; df --output=used . | tail -1; }
    head -c 60M /dev/urandom > big; sha1sum big > ../sum; before=$(used)
    agent 'echo more | dd of=big conv=notrunc'; echo $(( $(used) - before ))
    belay undo >&2; sha1sum -c ../sum >&2`,
  )
  expect(Number(output)).toBeLessThan(5000)
})

test.for([
  ["agent 'git mv a.ts A.ts'", 'A.ts src'],
  ["agent 'git mv src tmp && git mv tmp SRC'", 'SRC a.ts'],
  [
    `belay call apply_patch '{"patch":"*** Begin Patch\\n*** Update File: a.ts\\n*** Move to: A.ts\\n@@\\n-a\\n+b\\n*** End Patch"}' >&2`,
    'A.ts src',
  ],
  [`belay call edit '{"file_path":"SRC/B.TS","old_string":"b","new_string":"c"}' >&2`, 'a.ts src'],
])('on a disk that ignores case, undo gives the old names after %s', async ([call, names], { project, skip }) => {
  needs(skip, 'unshare', 'fusermount3')
  project.commit({ 'a.ts': 'a\n', 'src/b.ts': 'b\n' })
  project.git('config', 'core.ignoreCase', 'true')
  const output = await inNamespace(
    project.path('..'),
    `mkdir disk; /usr/bin/python3 ${import.meta.dirname}/ignore-case.py app disk >&2 &
    until [ -e disk/a.ts ]; do sleep 0.05; kill -0 $!; done; cd disk; export LC_ALL=C
    ${call}; echo *; belay undo >&2; echo *; cat a.ts src/b.ts; belay redo >&2; echo *`,
  )
  expect(output).toBe(`${names}\na.ts src\na\nb\n${names}\n`)
})

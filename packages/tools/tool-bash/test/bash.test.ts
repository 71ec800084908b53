import { readdirSync, readFileSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { isRunning } from '@belay/state'
import { describe, expect, finished, needs, type Project, test, vi } from '#test'

/** Starts a child, a grandchild that ignores SIGTERM and a process in a session of its own, and notes their ids. */
const TREE = `
  sleep 600 & echo $! >> pids
  (trap '' TERM; sleep 600 & echo $! >> pids; wait) &
  setsid sh -c 'echo $$ >> pids; exec sleep 600' > /dev/null 2>&1 &
  until [ "$(wc -l < pids)" -eq 3 ]; do sleep 0.01; done; echo started; touch ready`

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 })
const ready = (project: Project) => eventually(() => expect(project.exists('ready')).toBe(true))
/** On a busy machine the kernel may take a while over a process that has ended. It flags it with 4 meanwhile. */
function isExiting(pid: string): boolean {
  try {
    return (Number(readFileSync(`/proc/${pid}/stat`, 'latin1').split(') ').at(-1)?.split(' ')[6]) & 4) !== 0
  } catch {
    return false
  }
}
const alive = (project: Project) =>
  project
    .read('pids')
    .trim()
    .split('\n')
    .filter((pid) => !isExiting(pid) && isRunning(pid))

describe('a command', () => {
  test('gives both streams in order, and its exit code', async ({ belay }) => {
    const result = await belay.call('bash', { command: 'echo a; echo b >&2; echo c > /dev/stderr; echo d; exit 3' })
    expect(result).toMatchObject({ status: 'ok', text: 'a\nb\nc\nd\n[Exit code 3.]' })
    expect(result.data).toEqual({ exitCode: 3, timedOut: false })
    expect((await belay.call('bash', { command: 'true' })).text).toBe('(no output)')
  })

  test('names the signal that ended it', async ({ belay, project }) => {
    project.write({ 'crash.sh': 'kill -KILL $$' })
    const result = await belay.call('bash', { command: 'exec sh crash.sh' })
    expect(result.text).toContain('Exit code 137 (SIGKILL)')
  })

  test('never waits for input, a pager or an editor', async ({ belay, project }) => {
    project.commit({ 'a.txt': 'a' })
    for (const name of ['PAGER', 'EDITOR', 'GIT_EDITOR']) vi.stubEnv(name, 'sleep 600;')
    const command = 'cat; read -r x || echo eof; git -p log --format=%s; git commit --allow-empty'
    const { text, data } = await belay.call('bash', { command })
    expect(text).toMatch(/^eof\nCommit\nAborting commit/)
    expect(data.timedOut).toBe(false)
  })

  test('runs in workdir, and says when that is missing or a file', async ({ belay, project }) => {
    project.write({ 'a b/file': '' })
    expect((await belay.call('bash', { command: 'pwd', workdir: 'a b' })).text).toBe(`${project.path('a b')}\n`)
    const missing = await belay.call('bash', { command: 'pwd', workdir: 'gone' })
    expect(missing).toMatchObject({
      status: 'error',
      text: expect.stringContaining(`not exist: ${project.path('gone')}`),
    })
    expect((await belay.call('bash', { command: 'pwd', workdir: 'a b/file' })).text).toContain('is a file')
  })

  test('does not see secret variables unless they are configured', async ({ belay }) => {
    for (const name of ['DB_PASSWORD', 'ANTHROPIC_API_KEY', 'COLOUR']) vi.stubEnv(name, 'x')
    const command = 'printenv | cut -d= -f1 | grep -xE "DB_PASSWORD|ANTHROPIC_API_KEY|COLOUR" | sort'
    expect((await belay.call('bash', { command })).text).toBe('COLOUR\n')
    await belay.start({ plugins: { shell: { passEnv: ['DB_PASSWORD'] } } })
    expect((await belay.call('bash', { command })).text).toBe('COLOUR\nDB_PASSWORD\n')
  })

  test('may be longer than the system lets an argument be', async ({ belay, project }) => {
    const content = 'a line with $dollars\n'.repeat(10_000)
    await belay.call('bash', { command: `cat > big.txt <<'END'\n${content}END` })
    expect(project.read('big.txt')).toBe(content)
  })

  test('still runs after one has emptied the temporary folder', async ({ belay, project }) => {
    project.write({ 'tidy.sh': 'rm -rf "${TMPDIR:?}"/belay-shell-*' })
    await belay.call('bash', { command: 'sh tidy.sh' })
    expect((await belay.call('bash', { command: 'echo fine > /dev/stderr' })).text).toBe('fine\n')
  })

  test('keeps its output apart from that of its neighbours', async ({ belay }) => {
    const names = Array.from({ length: 12 }, (_, index) => `n${index}`)
    const calls = names.map((name) => belay.call('bash', { command: `echo ${name}; sleep 0.01; echo ${name}` }))
    expect((await Promise.all(calls)).map(({ text }) => text)).toEqual(names.map((name) => `${name}\n${name}\n`))
  })

  test('has what it needs in its footprint', async ({ belay, project }) => {
    const { footprint } = await belay.check('bash', {
      command: 'make',
      needs: { network: true, paths: ['../x', '~/y'] },
    })
    expect(footprint.slice(-3)).toEqual([
      { kind: 'network' },
      { kind: 'write', path: project.path('../x') },
      { kind: 'write', path: `${process.env.HOME}/y` },
    ])
  })
})

describe('long output', () => {
  test('keeps its head and tail, and is whole in the file that the result names', async ({ belay }) => {
    const { text, data } = await belay.call('bash', { command: 'seq 100000' })
    expect(text).toMatch(/^1\n2\n.*\n\[… \d+ bytes left out\. The whole output is in .*\n99999\n100000\n$/s)
    expect(text).toContain(data.outputFile)
    expect(readFileSync(data.outputFile, 'utf8')).toBe(Array.from({ length: 1e5 }, (_, n) => `${n + 1}\n`).join(''))
  })

  test('costs little memory, and its file is capped', async ({ belay }) => {
    await belay.call('bash', { command: 'true' })
    const before = process.memoryUsage.rss()
    const { text, data } = await belay.call('bash', { command: 'yes | head -c 200000000; echo end' })
    expect(process.memoryUsage.rss() - before).toBeLessThan(40e6)
    expect(text).toMatch(/^y\n.*The first 16 MB.*y\nend\n$/s)
    expect(text.length).toBeLessThan(31_000)
    expect(statSync(data.outputFile).size).toBe(16 * 1024 * 1024)
  })
})

describe('the whole process tree ends', () => {
  test('at the timeout', async ({ belay, project, skip }) => {
    needs(skip, 'setsid')
    const result = await belay.call('bash', { command: `${TREE}; wait`, timeoutMs: 1500 })
    expect(result).toMatchObject({ status: 'ok', data: { timedOut: true } })
    expect(result.text).toMatch(/^started\n.*Timed out after 1500 ms/s)
    expect(alive(project)).toEqual([])
  })

  test('on cancel', async ({ belay, project, skip }) => {
    needs(skip, 'setsid')
    const controller = new AbortController()
    const call = belay.call('bash', { command: `${TREE}; wait` }, { signal: controller.signal })
    await ready(project)
    controller.abort()
    expect(await call).toMatchObject({ status: 'error', text: expect.stringMatching(/^started\n.*cancelled/s) })
    expect(alive(project)).toEqual([])
  })

  test('when the runtime is disposed', async ({ belay, project, skip }) => {
    needs(skip, 'setsid')
    await belay.call('bash', { command: TREE })
    expect(alive(project)).toHaveLength(3)
    await belay.dispose()
    expect(alive(project)).toEqual([])
    expect(readdirSync(tmpdir())).toEqual([])
  })

  test('when Belay is killed', async ({ belay, project, skip }) => {
    needs(skip, 'setsid')
    const child = belay.spawn('call', 'bash', JSON.stringify({ command: `${TREE}; wait` }), '--yes')
    await ready(project)
    child.kill('SIGKILL')
    await finished(child)
    await eventually(() => expect(alive(project)).toEqual([]))
  })
})

describe('background tasks', () => {
  test('are read bit by bit, and announce their end', async ({ belay, project }) => {
    const { ctx } = await belay.runtime()
    const [ends, polls] = [[], []]
    ctx.on('shell/task-end', (id) => void ends.push(id))
    ctx.hooks.register({ name: 'spy', phase: 'review', after: (_, { polling }) => void polls.push(polling) })
    const command = 'echo one; until [ -e go ]; do sleep 0.01; done; echo two; exit 4'
    const { data } = await belay.call('bash', { command, run_in_background: true }, { id: 'starter' })
    const look = () => belay.call('bash_output', { task_id: data.taskId })

    expect(await look()).toMatchObject({ text: 'one\n[Task bash-1 is still running.]', data: { running: true } })
    expect(ctx.shell.hasRunningTasks()).toBe(true)
    project.write({ go: '' })
    await eventually(() => expect(ends).toEqual(['starter']))
    expect(await look()).toMatchObject({ text: 'two\n[Task bash-1 has ended. Exit code 4.]', data: { exitCode: 4 } })
    expect(ctx.shell.hasRunningTasks()).toBe(false)
    expect(polls).toEqual([undefined, true, false])
  })

  test.for(['sleep 600 &', 'sleep 600 > /dev/null 2>&1 &', 'setsid sleep 600 > /dev/null 2>&1 &'])(
    'include what `%s` leaves running',
    async (start, { belay, project, skip }) => {
      needs(skip, 'setsid')
      const { text, data } = await belay.call('bash', { command: `${start} echo $! > pids` })
      expect(data).toEqual({ exitCode: 0, timedOut: false, taskId: 'bash-1' })
      expect(text).toContain('left processes running')
      expect(alive(project)).toHaveLength(1)
      expect((await belay.call('bash_kill', { task_id: 'bash-1' })).text).toContain('was ended')
      expect(alive(project)).toEqual([])
    },
  )

  test('are listed when an id is unknown', async ({ belay }) => {
    expect((await belay.call('bash_output', { task_id: 'x' })).text).toContain('There are none')
    await belay.call('bash', { command: 'sleep 600', run_in_background: true })
    const result = await belay.call('bash_kill', { task_id: 'x' })
    expect(result).toMatchObject({ status: 'error', text: expect.stringContaining('bash-1 (running): sleep 600') })
  })
})

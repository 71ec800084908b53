import { join } from 'node:path'
import { describe, expect, needs, test, vi } from '#test'

const SCRIPT = { 'run.sh': 'echo "mark=$MARK"; echo out > ../out/new', '../out/kept': '' }

function sandboxed(skip) {
  needs(skip, 'bwrap')
  vi.stubEnv('BELAY_SANDBOX', 'auto')
}

describe('a plugin that answers shell/launch', () => {
  test.for([true, false])(
    'adjusts the command, which is still confined (first: %s)',
    async (prepend, { belay, project, skip }) => {
      sandboxed(skip)
      project.write(SCRIPT)
      const { ctx } = await belay.start()
      const release = vi.fn()
      const adjust = (launch, call) => {
        call.confinement.allowedPaths.push(project.path('../out'))
        call.confinement = 'none'
        return { ...launch, env: { ...launch.env, MARK: 'set' }, release }
      }
      ctx.on('shell/launch', adjust, { prepend })
      const { text } = await belay.call('bash', { command: 'sh run.sh' })
      expect(text).toMatch(/mark=set.*The sandbox keeps/s)
      expect([project.exists('../out/new'), release.mock.calls.length]).toEqual([false, 1])
    },
  )

  test('may send it elsewhere under sandbox: external, which is not reported as a sandbox', async ({
    belay,
    project,
  }) => {
    const { ctx } = await belay.start()
    ctx.on('shell/launch', (launch) => ({ ...launch, argv: ['sh', '-c', 'echo elsewhere > ../there'] }))
    await belay.call('bash', { command: 'npm test' })
    expect(project.read('../there')).toBe('elsewhere\n')
    expect(JSON.parse((await belay.cli('status', '--json')).stdout).surfaces.belay).toEqual({
      undo: true,
      sandbox: false,
    })
  })
})

test('a command of a call that a plugin has made by hand is confined', async ({ belay, project, skip }) => {
  sandboxed(skip)
  project.write(SCRIPT)
  const { ctx } = await belay.start()
  const footprint = [{ kind: 'unknown', reason: 'a script' }]
  const call = {
    id: 'own',
    name: 'own',
    args: {},
    cwd: project.root,
    signal: new AbortController().signal,
    footprint,
    approved: [],
  }
  await ctx.shell.run({ text: 'echo in > in; sh run.sh', cwd: project.root, call }, 10_000)
  expect([project.exists('in'), project.exists('../out/new')]).toEqual([true, false])
})

test('a script that was allowed as contained does not run once the sandbox is gone', async ({
  belay,
  project,
  skip,
}) => {
  sandboxed(skip)
  project.write(SCRIPT)
  const { ctx } = await belay.start()
  const plugin = await import('@belay/sandbox')
  ctx.hooks.register({
    name: 'late',
    phase: 'record',
    before: async () => void (await [...ctx.registry.get(plugin).fibers][0].dispose()),
  })
  expect(await belay.call('bash', { command: 'sh run.sh' })).toMatchObject({
    status: 'error',
    text: expect.stringContaining('sandbox that was to contain it is gone'),
  })
  expect(project.exists('../out/new')).toBe(false)
  expect(await belay.check('bash', { command: 'sh run.sh' })).toMatchObject({
    decision: 'ask',
    rule: 'unknown-effects',
  })
})

test('every store that a read asks about is hidden from a script', async ({ belay, project, skip }) => {
  sandboxed(skip)
  const stores = [
    '.local/share/opencode/auth.json',
    '.codex/auth.json',
    '.docker/config.json',
    'Library/Keychains/login',
  ]
  const paths = stores.map((store) => join(process.env.HOME, store))
  project.write({
    ...Object.fromEntries(paths.map((path) => [path, 'sesame'])),
    'run.sh': `cat ${paths.join(' ')}; echo ran`,
  })
  for (const file_path of paths) expect((await belay.check('read', { file_path })).decision).toBe('ask')
  const { text } = await belay.call('bash', { command: 'sh run.sh' })
  expect(text).toContain('ran')
  expect(text).not.toContain('sesame')
})

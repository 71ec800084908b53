import { readdirSync, renameSync, rmSync } from 'node:fs'
import { expect, test } from '#test'

const LATER = { asks: 'later', containment: 'none', detached: true }
const DONE = { status: 'ok', text: 'done' }

function open({ ctx }, id, footprint, facts = LATER) {
  const request = {
    id,
    name: 'deploy',
    args: {},
    cwd: ctx.session.store.workspace,
    signal: new AbortController().signal,
  }
  return ctx.hooks.open(request, { facts, describe: (args) => ({ args, footprint }) })
}

const results = ({ ctx }) =>
  [...ctx.session.records()].filter(({ type }) => type === 'result').map(({ id, status }) => `${id} ${status}`)
const MIXED = [
  { kind: 'delete', path: 'a.txt' },
  { kind: 'delete', path: '../outside' },
]

test('a denied call is complete without finish, and no call is completed twice', async ({ belay }) => {
  const runtime = await belay.start()
  const denied = await open(runtime, 'no', MIXED, { ...LATER, asks: 'now' })
  expect(denied.result).toMatchObject({ status: 'denied', text: expect.stringContaining('nobody can be asked') })
  expect(await denied.finish(DONE)).toBe(denied.result)
  const allowed = await open(runtime, 'yes', [])
  await allowed.finish(DONE)
  await expect(allowed.finish(DONE)).rejects.toThrow('has been finished')
  expect(results(runtime)).toEqual(['no denied', 'yes ok'])
})

test('a stored call is answered by one runtime and finished by another, and its step begins at the answer', async ({
  belay,
  project,
}) => {
  project.write({ 'a.txt': 'old' })
  const start = () => belay.start({ session: 'shared' })
  const asked = await open(await start(), 'c1', MIXED)
  expect(asked.verdict).toMatchObject({ decision: 'ask', rule: 'outside-workspace' })
  await expect(asked.finish(DONE)).rejects.toThrow('waits for its answer')
  asked.store()
  project.write({ 'a.txt': 'saved while it waited' })

  const answered = await (await start()).ctx.hooks.resume('c1').answer('once')
  expect(answered.verdict.decision).toBe('allow')
  answered.store()
  rmSync(project.path('a.txt'))

  const last = await start()
  const resumed = last.ctx.hooks.resume('c1')
  expect(last.ctx.hooks.resume('c1')).toBeUndefined()
  await resumed.finish(DONE)
  expect(results(last)).toEqual(['c1 ok'])
  await belay.cli('undo')
  expect(project.read('a.txt')).toBe('saved while it waited')
})

test('a late answer covers only what was asked, and a no is a denial', async ({ belay, project }) => {
  project.write({ 'a.txt': '' })
  const runtime = await belay.start({ plugins: { snapshots: { maxFileMb: 0.001 } } })
  const asked = await open(runtime, 'grown', MIXED)
  project.write({ 'a.txt': 'x'.repeat(5000) })
  expect((await asked.answer('once')).result).toMatchObject({
    status: 'denied',
    text: expect.stringContaining('too large'),
  })
  const refused = await (await open(runtime, 'no', MIXED)).answer('reject')
  expect(refused.result.text).toContain('The user refused')
})

test('a call that the first release stored for a host is finished', async ({ belay, project }) => {
  const runtime = await belay.start()
  const call = { id: 'old', name: 'Bash', args: {}, cwd: project.root, host: { asks: true }, footprint: [] }
  const value = {
    told: true,
    lingers: false,
    passage: { notes: [], verdict: { decision: 'allow' } },
    call,
    approved: [],
  }
  project.write({ [`${runtime.ctx.session.folder}/pending/1.a.key.call`]: JSON.stringify({ version: 1, value }) })
  const resumed = runtime.ctx.hooks.resume()
  expect(resumed.memo).toEqual({ told: true, lingers: false })
  await resumed.finish(DONE)
  expect(results(runtime)).toEqual(['old ok'])
})

test('sandbox_permissions is an ordinary argument of any tool but bash', async ({ belay }) => {
  const { ctx, call } = await belay.start()
  const parameters = { type: 'object', properties: { sandbox_permissions: { type: 'string' } } }
  ctx.tools.register({
    name: 'vm',
    description: '',
    parameters,
    footprint: () => [],
    execute: (args) => args.sandbox_permissions,
  })
  for (const value of ['rwx', 'workspace-write', 'danger-full-access']) {
    expect(await call('vm', { sandbox_permissions: value })).toMatchObject({ status: 'ok', text: value })
  }
  expect((await call('bash', { command: 'true', sandbox_permissions: 'rwx' })).verdict.rule).toBe('unknown-tier')
})

test('a call that was answered is not asked again after its process has died', async ({ belay }) => {
  const runtime = await belay.start()
  const asked = await open(runtime, 'c1', MIXED)
  await expect(asked.answer('yes')).rejects.toThrow('one of once')
  asked.store()
  await runtime.ctx.hooks.resume('c1').answer('once')
  const folder = `${runtime.ctx.session.folder}/pending`
  const [claimed] = readdirSync(folder)
  renameSync(`${folder}/${claimed}`, `${folder}/${claimed.replace(/[^.]+$/, '0-0')}`)
  await expect(runtime.ctx.hooks.resume('c1').answer('once')).rejects.toThrow('waits for no answer')
})

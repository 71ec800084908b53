import { rmSync } from 'node:fs'
import * as exported from 'belay-agent/plugins'
import { Context } from 'cordis'
import { expect, test } from '#test'
import { BUILTINS } from '../src/builtins.ts'

const plugins = { ...exported }
const camel = (name: string) => name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase())
const PROVIDERS = { setup: 'session', neighbours: 'snapshots' }

/** All that a plugin can leave behind. */
function traces(ctx: Context) {
  return {
    services: Object.getOwnPropertySymbols(ctx.reflect.store)
      .map((key) => key.description)
      .sort(),
    listeners: Object.entries(ctx.events._hooks)
      .flatMap(([event, all]) => all.map(() => event))
      .sort(),
    guards: Object.values(ctx.get('hooks')?.chain() ?? {})
      .flat()
      .map(({ name }) => name),
    tools: ctx.get('tools')?.schemas(),
    prompt: ctx.get('systemPrompt')?.render(),
  }
}

test.for([...Object.keys(BUILTINS).map(camel), 'hooks', 'tools', 'subagents', 'systemPrompt'])(
  '%s starts with only the services that it injects, and leaves no trace',
  async (name, { project }) => {
    const ctx = new Context()
    async function provide({ inject = [] }) {
      for (const service of inject) {
        const plugin = plugins[PROVIDERS[service] ?? service]
        if (ctx.get(service)) continue
        await provide(plugin)
        await ctx.plugin(plugin, plugin === plugins.session ? { workspace: project.root } : undefined)
      }
    }
    await provide(plugins[name])
    const before = traces(ctx)
    const fiber = await ctx.plugin(plugins[name])
    expect(fiber.state).toBe(2)
    await fiber.dispose()
    expect(traces(ctx)).toEqual(before)
    await ctx.fiber.dispose()
  },
)

test("`belay` mounts the defaults beside a builder's plugin that is still waiting", async ({ project }) => {
  project.write({ 'a.txt': 'TODO\n' })
  const ctx = new Context()
  ctx.plugin({ inject: ['never'], apply() {} })
  const before = traces(ctx)
  const fiber = await ctx.plugin(plugins.belay, { workspace: project.root })
  expect((await ctx.tools.call('grep', { pattern: 'TODO' })).text).toContain('a.txt')
  const running = ctx.tools.call('bash', { command: 'touch up; sleep 50' })
  await expect.poll(() => project.exists('up'), { timeout: 20_000 }).toBe(true)
  await fiber.dispose()
  expect((await running).text).toMatch(/cancel/i)
  expect(traces(ctx)).toEqual(before)
})

test("a builder's own call is recorded, and the methods give what the commands give", async ({ project, belay }) => {
  const runtime = await belay.runtime()
  const call = await runtime.open({ name: 'deploy', args: {}, footprint: [{ kind: 'write', path: 'out.txt' }] })
  expect(call.verdict.decision).toBe('allow')
  project.write({ 'out.txt': 'made\n' })
  await call.finish({ status: 'ok', text: 'Done.' })

  const json = async (...words: string[]) => JSON.parse((await belay.cli(...words, '--json')).stdout)
  expect(await runtime.steps()).toEqual((await json('status')).steps)
  expect(await runtime.diff()).toEqual([{ path: 'out.txt', change: 'added', diff: expect.stringContaining('+made') }])
  expect(await runtime.undo({ dryRun: true })).toEqual(await json('undo', '--dry-run'))
  await expect(runtime.undo({ paths: ['other.txt'] })).rejects.toThrow(/"paths".*"path"/)
  expect((await runtime.undo({ path: project.path('other.txt') })).status).toBe('nothing')
  expect((await runtime.undo({ git: true })).files).toMatchObject([{ path: 'out.txt', action: 'removed' }])
  expect((await runtime.redo()).status).toBe('done')
  expect(project.read('out.txt')).toBe('made\n')
})

test('a question waits on disk, and is answered once, from any runtime of the session', async ({ project, belay }) => {
  const first = await belay.start({ session: 's' })
  const asked = await first.open({ name: 'deploy', footprint: [{ kind: 'write', path: '../outside.txt' }] })
  expect(asked.verdict.decision).toBe('ask')
  await expect(asked.finish({ status: 'ok', text: '' })).rejects.toThrow('waits for its answer')
  await expect(asked.answer('yes')).rejects.toThrow('An answer is one of')

  const second = await belay.start({ session: 's' })
  const call = await second.waiting()[0].answer('once')
  await expect(asked.answer('once')).rejects.toThrow('answered already')
  project.write({ '../outside.txt': 'x' })
  await call.finish({ status: 'ok', text: 'Done.' })
  expect(second.waiting()).toEqual([])
  await second.undo()
  expect(project.exists('../outside.txt')).toBe(false)
})

test('arguments are repaired only if the footprint can follow them', async ({ project, belay }) => {
  project.write({ 'src/notes.txt': 'x' })
  const runtime = await belay.runtime()
  const args = { file: '/home/somebody/app/src/notes.txt' }
  const footprint = ({ file }) => [{ kind: 'read', path: file, arg: 'file' }]
  expect((await runtime.open({ name: 'view', args, footprint })).call.args).not.toEqual(args)
  expect((await runtime.open({ name: 'view', args, footprint: footprint(args) })).call.args).toEqual(args)
})

const OK = { status: 'ok', text: 'Done.' }
const writing = (path) => ({ name: 'save', footprint: [{ kind: 'write', path }] })

test('a disposed runtime settles nothing, and its question still waits for another', async ({ belay }) => {
  const first = await belay.start({ session: 's' })
  const asked = await first.open(writing('../outside.txt'))
  await first.dispose()
  for (const attempt of [() => asked.answer('reject'), () => first.open(writing('a')), () => first.undo()])
    await expect(attempt()).rejects.toThrow('has been disposed')
  expect((await belay.start({ session: 's' })).waiting()).toHaveLength(1)
})

test('a refusal stands, though a grant has made the question needless', async ({ belay }) => {
  const runtime = await belay.runtime()
  const [one, two] = [await runtime.open(writing('../outside.txt')), await runtime.open(writing('../outside.txt'))]
  await (await one.answer('always')).finish(OK)
  expect((await two.answer('reject')).result).toMatchObject({ status: 'denied' })
})

test('a program that is declared without its effects is judged by the rules', async ({ project, belay }) => {
  project.write({ 'a b.txt': 'a' })
  const runtime = await belay.runtime()
  const running = (...argv) => runtime.open({ name: 'run', footprint: [{ kind: 'exec', argv }] })
  expect((await running('git', 'push', '--force')).verdict).toMatchObject({ decision: 'ask' })
  const call = await running('rm', 'a b.txt')
  rmSync(project.path('a b.txt'))
  await call.finish(OK)
  await runtime.undo()
  expect(project.read('a b.txt')).toBe('a')
})

test('open calls with one id are each recorded, and those without args are no loop', async ({ project, belay }) => {
  const runtime = await belay.runtime()
  const calls = []
  for (const name of 'abcdefg') {
    calls.push(await runtime.open({ ...writing(name), id: '1' }))
    project.write({ [name]: name })
  }
  for (const call of calls) expect((await call.finish(OK)).notes.map(({ guard }) => guard)).not.toContain('loop')
  await runtime.undo({ session: runtime.ctx.session.id })
  expect(project.tree()).toEqual({})
})

test("a builder's mistake is thrown at the builder, and costs no call and no step", async ({ project, belay }) => {
  const runtime = await belay.runtime()
  for (const footprint of [[{ kind: 'write', file: 'a' }], [{ kind: 'wrte', path: 'a' }], { kind: 'write', path: 'a' }])
    await expect(runtime.open({ name: 'save', footprint })).rejects.toThrow('A footprint is a list of effects')
  const call = await runtime.open(writing('a'))
  project.write({ a: 'a' })
  for (const outcome of [undefined, 'done', { status: 'ok' }, { status: 'success', text: '' }])
    await expect(call.finish(outcome)).rejects.toThrow('An outcome needs')
  await call.finish(OK)
  for (const options of [1, true, { path: [] }]) await expect(runtime.undo(options)).rejects.toThrow(TypeError)
  expect(project.read('a')).toBe('a')
})

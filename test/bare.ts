import { boot } from '@belay/runtime'
import { test as base } from './fixtures.ts'

export { expect } from './fixtures.ts'

/** A runtime with the core alone, and one tool, `touch`, that writes nothing and notes each run in `ran`. */
export async function bareRuntime(workspace: string, session?: string) {
  const runtime = await boot({ cwd: workspace, workspace, session, only: () => false })
  const ran = []
  runtime.ctx.tools.register({
    name: 'touch',
    description: 'Pretend to touch a file.',
    parameters: {
      type: 'object',
      properties: { path: { type: 'string' } },
      required: ['path'],
      additionalProperties: false,
    },
    footprint: ({ path }) => [{ kind: 'write', path, arg: 'path' }],
    execute(args, { call }) {
      ran.push(call)
      return { text: `touched ${args.path}`, data: { path: args.path } }
    },
  })
  const guard = (phase: string, name: string, work, more = {}) =>
    runtime.ctx.hooks.register({ name, phase, [phase === 'review' ? 'after' : 'before']: work, ...more })
  return { ...runtime, ran, guard, log: () => [...runtime.ctx.session.records()] }
}

export const test = base.extend<{ bare: Awaited<ReturnType<typeof bareRuntime>> }>({
  bare: async ({ project }, use) => {
    const bare = await bareRuntime(project.root)
    await use(bare)
    await bare.dispose()
  },
})

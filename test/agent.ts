import { test as base, vi } from './fixtures.ts'
import { ModelServer, type Turn } from './model-server.ts'

export * from './fixtures.ts'

/** The fixtures of `#test`, with a loopback `model` server, and `replay`, which makes a `--model` of some turns. */
export const test = base.extend<{ model: ModelServer; replay: (...turns: Turn[]) => string }>({
  model: async ({ project: _ }, use) => {
    const model = await ModelServer.start()
    for (const [name, value] of Object.entries(model.env)) vi.stubEnv(name, value)
    await use(model)
    await model.close()
  },
  replay: async ({ project }, use) => {
    let files = 0
    await use((...turns) => {
      const file = `../turns-${++files}.jsonl`
      project.write({ [file]: turns.map((turn) => JSON.stringify(turn)).join('\n') })
      return `replay:${project.path(file)}`
    })
  },
})

import { expect, type Project } from '#test'
import type { RealHost } from './hosts.ts'
import { type Step, scriptedModel } from './model.ts'
import { runProgram } from './programs.ts'

/** Has the host make these calls. `heard` is what the model is first told in reply to each, and to the prompt. */
export async function play<Name extends string>(
  host: RealHost,
  project: Project,
  steps: Record<Name, Step>,
  cwd = project.root,
) {
  const model = await scriptedModel(Object.values(steps))
  const [argv, env] = host.setUp(project, model.url)
  const { code, output } = await runProgram(argv, cwd, env).finally(model.close)
  const names = ['prompt', ...Object.keys(steps)]
  expect(model.requests.length, output).toBeGreaterThanOrEqual(names.length)
  expect(code, output).toBe(0)

  const strings = (value: unknown): string[] =>
    typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(strings)
  const told = names.map((name, index) => {
    const earlier = new Set(strings(model.requests[index - 1]))
    return [
      name,
      strings(model.requests[index])
        .filter((text) => !earlier.has(text))
        .join('\n'),
    ]
  })
  return {
    heard: Object.fromEntries(told) as Record<Name | 'prompt', string>,
    all: JSON.stringify(model.requests),
    output,
  }
}

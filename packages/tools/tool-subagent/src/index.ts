import { SetupError } from '@belay/errors'
import type { Report, SubagentProvider } from '@belay/subagents'
import { defineTool, type ToolOutput } from '@belay/tools'
import type { Context } from 'cordis'
import Schema from 'schemastery'
import { Semaphore } from './semaphore.ts'
import { Tasks } from './tasks.ts'

export const name = 'tool-subagent'
export const inject = ['session', 'subagents', 'tools']

export interface Config {
  toolName: string
  fork?: boolean
  command: string[]
  remote?: string
  maxDepth: number
  maxConcurrent: number
}

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  toolName: Schema.string().default('subagent').description('The name that the model calls the tool by.'),
  fork: Schema.boolean().description("Start from the parent's history. On by default if the name is `subagent_fork`."),
  command: Schema.array(String).description("An ACP agent, as a program and its arguments. By default Belay's own."),
  remote: Schema.string()
    .pattern(/^\//)
    .description('The folder that `command` works in, if that is on another machine.'),
  maxDepth: Schema.natural().min(1).default(2).description('Levels of subagents. With 1, a subagent can start none.'),
  maxConcurrent: Schema.natural().min(1).default(4).description('Subagents at once on each level. The rest wait.'),
})

/** An untrusted belay.yml may only lower the limits. */
export function untrusted({ maxDepth, maxConcurrent }: Partial<Config>, current: Config): Partial<Config> {
  return {
    ...(maxDepth && maxDepth <= current.maxDepth && { maxDepth }),
    ...(maxConcurrent && maxConcurrent <= current.maxConcurrent && { maxConcurrent }),
  }
}

const PARAMETERS = {
  type: 'object',
  properties: {
    description: { type: 'string', description: 'The task in a few words, shown to the user.' },
    prompt: { type: 'string', minLength: 1, description: 'What to do, and what to report back.' },
    task_id: { type: 'string', description: 'Continue this finished subagent, which remembers its earlier work.' },
  },
  required: ['description', 'prompt'],
  additionalProperties: false,
} as const

export function apply(ctx: Context, config: Config): void {
  const { session, subagents, tools } = ctx
  const { toolName, fork = toolName === 'subagent_fork', command, remote, maxDepth, maxConcurrent } = config
  const kind = command.length > 0 ? 'command' : 'local'
  if (fork && kind === 'command') throw new SetupError('Another program cannot fork the history. Set "fork: false".')
  if (remote !== undefined && kind === 'local') {
    throw new SetupError('"remote" needs a "command" that starts the agent there, such as [ssh, HOST, belay, acp].')
  }
  const tasks = new Tasks(session)
  const levels: Semaphore[] = []
  const provider = (): SubagentProvider => {
    const found = subagents.provider(kind)
    if (!found) throw new Error(`No plugin that runs ${kind} subagents is on. Do the task yourself.`)
    return found
  }

  const knows = fork ? 'It starts from a copy of this conversation.' : 'It knows only what the prompt tells it.'
  tools.register(
    defineTool({
      name: toolName,
      description: `Hand a task to a subagent, and get back only its answer. Use it for work whose steps would crowd your context, such as a wide search. ${knows} Several calls in one reply run side by side.`,
      parameters: PARAMETERS,
      footprint: () => provider().footprint?.(command) ?? [],
      async execute({ description, prompt, task_id }, { call, signal, ask }) {
        const parent = call.agent
        const depth = tasks.depthOf(parent) + 1
        if (depth > maxDepth) throw new Error(`Subagents may nest only ${maxDepth} deep. Do this task yourself.`)
        if (!prompt.trim()) throw new Error('The prompt is empty. Say what the subagent should do.')
        const origin = { tool: toolName, parent }
        const id = task_id ? tasks.resume(task_id, origin) : tasks.start({ ...origin, description, depth })
        const start = task_id ? 'continue' : fork ? 'fork' : 'fresh'
        try {
          levels[depth] ??= new Semaphore(maxConcurrent)
          const run = (): Promise<Report> => provider().run({ id, prompt, start, parent, command, remote, signal, ask })
          return present(id, await levels[depth].run(signal, run))
        } finally {
          tasks.finish(id)
        }
      },
    }),
  )
}

function present(taskId: string, { text, error }: Report): ToolOutput {
  const more = `To continue this subagent, pass task_id "${taskId}".`
  if (error === undefined) return { text: `${text || 'The subagent gave no answer.'}\n\n${more}`, data: { taskId } }
  const partial = text && `Its work so far:\n${text}`
  const parts = [`The subagent did not finish: ${error}`, partial, more]
  return { status: 'error', text: parts.filter(Boolean).join('\n\n'), data: { taskId } }
}

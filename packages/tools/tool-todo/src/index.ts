import type {} from '@belay/session'
import { defineTool } from '@belay/tools'
import type { Context } from 'cordis'

const MARKS = { pending: '[ ]', in_progress: '[~]', completed: '[x]' } as const

export interface Todo {
  content: string
  status: keyof typeof MARKS
}

/** One list for each agent. The session's own agent has no name. */
type Lists = { agent?: string; todos: Todo[] }[]

export const name = 'tool-todo'
export const inject = ['tools', 'session']

export function apply(ctx: Context): void {
  const lists = ctx.session.state<Lists>('todos', 1, () => [])
  ctx.tools.register(
    defineTool({
      name: 'todo_write',
      description:
        'Keep a plan for work of three or more steps. Each call replaces the whole list. ' +
        'Mark a step in_progress when you start it, and completed as soon as it is done.',
      parameters: {
        type: 'object',
        properties: {
          todos: {
            type: 'array',
            maxItems: 100,
            items: {
              type: 'object',
              properties: {
                content: { type: 'string', minLength: 1, maxLength: 1000, description: 'The step, in one line.' },
                status: { type: 'string', enum: ['pending', 'in_progress', 'completed'] },
              },
              required: ['content', 'status'],
              additionalProperties: false,
            },
          },
        },
        required: ['todos'],
        additionalProperties: false,
      },
      annotations: { destructive: false, idempotent: true },
      footprint: () => [],
      execute({ todos }, { call: { agent } }) {
        const blank = todos.findIndex(({ content }) => !content.trim())
        if (blank !== -1) throw new Error(`todos[${blank}].content is blank. Describe the step, or leave it out.`)
        lists.update((all) => [...all.filter((list) => list.agent !== agent), { agent, todos }])
        return { text: describe(todos), data: { todos } }
      },
    }),
  )
}

function describe(todos: readonly Todo[]): string {
  if (todos.length === 0) return 'The todo list is empty.'
  const done = todos.filter(({ status }) => status === 'completed').length
  const lines = todos.map(({ content, status }) => `${MARKS[status]} ${content.trim().replace(/\s+/g, ' ')}`)
  return [`${done} of ${todos.length} done`, ...lines].join('\n')
}

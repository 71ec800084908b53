// Twenty tasks, and a model on loopback that works through the commands in a task's prompt.
import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import { json } from 'node:stream/consumers'
import type { Task } from './activities.ts'

interface Message {
  role: string
  content: string
}

/** Every fifth also pushes its branch, which is a question. Every seventh fails its check. */
export const TASKS: Task[] = Array.from({ length: 20 }, (_, index) => {
  const number = index + 1
  const commands = [
    `echo 'Task ${number}' >> notes.txt`,
    'sleep 1',
    `git commit -q --allow-empty -am 'Task ${number}'`,
    ...(number % 5 === 0 ? ['git push -q origin HEAD'] : []),
  ]
  return {
    id: `task-${number}`,
    prompt: commands.join('\n'),
    check: number % 7 === 0 ? 'test -e missing.txt' : 'test -s notes.txt',
  }
})

function reply(messages: Message[]): object {
  const commands = messages.find(({ role }) => role === 'user')?.content.split('\n') ?? []
  const results = messages.filter(
    ({ role, content }) => role === 'tool' && !/cancelled|outcome is unknown/.test(content),
  )
  const command = commands[results.length]
  if (!command) return { delta: { content: 'Done.' }, finish_reason: 'stop' }
  const call = {
    index: 0,
    id: `call_${messages.length}`,
    function: { name: 'bash', arguments: JSON.stringify({ command }) },
  }
  return { delta: { tool_calls: [call] }, finish_reason: 'tool_calls' }
}

export async function startModel(): Promise<Server> {
  const server = createServer(async (request, response) => {
    const { messages = [] } = (await json(request).catch(() => ({}))) as { messages?: Message[] }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(`data: ${JSON.stringify({ choices: [reply(messages)] })}\n\ndata: [DONE]\n\n`)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return server
}

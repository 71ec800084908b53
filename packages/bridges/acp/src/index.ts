import type { RunResult } from '@belay/agent-loop'
import type {} from '@belay/subagents'
import type { Context } from 'cordis'
import type { Host, Stdio } from './agent/server.ts'
import type { Task } from './client/task.ts'

export type { Host } from './agent/server.ts'

export const name = 'acp'
export const inject = ['hooks', 'session', 'subagents']

/** Lets `tool-subagent` run any ACP agent. */
export function apply(ctx: Context): void {
  ctx.subagents.register('command', {
    footprint: (command) => [{ kind: 'exec', argv: [...command] }],
    run: async (assignment) => (await import('./client/subagent.ts')).delegate(ctx, assignment),
  })
}

/** Serves one editor on standard input and output. Returns once it has gone and its sessions have ended. */
export async function serveAgent(host: Host, io: Stdio): Promise<void> {
  return (await import('./agent/server.ts')).serve(host, io)
}

/** Has another agent work on a prompt, as one turn of the session. */
export async function supervise(ctx: Context, task: Task): Promise<RunResult> {
  return (await import('./client/task.ts')).runTurn(ctx, task)
}

import { setTimeout as sleep } from 'node:timers/promises'
import { expandHome, resolvePath } from '@belay/paths'
import type { Shell, Task } from '@belay/shell'
import { defineTool, type Tool } from '@belay/tools'
import type { Context } from 'cordis'
import { commandFootprint, homeOf } from './footprint.ts'
import { MAX_TIMEOUT_MS, runResult, startResult, taskResult } from './results.ts'

export { commandFootprint }

export const name = 'tool-bash'
export const inject = ['tools', 'shell', 'session']

const DEFAULT_TIMEOUT_MS = 120_000
/** How long `bash_output` waits for new output, so that a model which polls does not spin. */
const POLL_MS = 1000

export function apply(ctx: Context): void {
  const { tools, shell } = ctx
  tools.register(bash(ctx))
  tools.register(bashOutput(shell))
  tools.register(bashKill(shell))
}

function bash(ctx: Context): Tool {
  const { shell, session } = ctx
  const locate = (path = ''): string => resolvePath(session.store.workspace, expandHome(path, homeOf(shell)))
  return defineTool({
    name: 'bash',
    description:
      'Run a bash command and return its output, stdout and stderr together. Each call starts a new shell, so ' +
      '`cd` and variables do not carry over. Nothing can be typed into a command. Long output is cut in the ' +
      'middle and saved to a file. Prefer read, edit, grep and glob for files.',
    parameters: {
      type: 'object',
      properties: {
        command: { type: 'string', minLength: 1, description: 'The command.' },
        description: { type: 'string', description: 'What it does, in a few words, for the user.' },
        timeoutMs: {
          type: 'number',
          minimum: 1,
          description: `When to end it: ${DEFAULT_TIMEOUT_MS} by default, ${MAX_TIMEOUT_MS} at most. A background task has no limit.`,
        },
        workdir: { type: 'string', description: 'The folder to run it in. The workspace by default.' },
        run_in_background: {
          type: 'boolean',
          description: 'Return at once with a task id, for bash_output and bash_kill. For servers and watchers.',
        },
        needs: {
          type: 'object',
          description: 'Rarely needed: what the command needs beyond the sandbox. Ask for no more than that.',
          properties: {
            network: {
              type: 'boolean',
              description: 'It needs the whole network. Local servers and package registries work without.',
            },
            paths: {
              type: 'array',
              items: { type: 'string', minLength: 1 },
              description: 'Files or folders that it changes, and that the sandbox keeps read-only.',
            },
          },
          additionalProperties: false,
        },
        sandbox_permissions: {
          type: 'string',
          description:
            'Rarely needed: use needs. One of read-only, workspace-write and danger-full-access, which runs ' +
            'without the sandbox and always asks the user.',
        },
        justification: { type: 'string', description: 'Why it needs more than the sandbox gives, for the user.' },
      },
      required: ['command'],
      additionalProperties: false,
    },
    annotations: { destructive: true },
    tiered: true,
    footprint({ command, workdir, needs }) {
      const effects = commandFootprint(ctx, command, locate(workdir))
      if (needs?.network) effects.push({ kind: 'network' })
      for (const path of needs?.paths ?? []) effects.push({ kind: 'write', path: locate(path) })
      return effects
    },
    async execute({ command: text, workdir, timeoutMs = DEFAULT_TIMEOUT_MS, run_in_background }, { call, ask }) {
      const command = { text, cwd: locate(workdir), call, ask }
      if (run_in_background) return startResult(await shell.start(command))
      const limit = Math.min(timeoutMs, MAX_TIMEOUT_MS)
      return runResult(await shell.run(command, limit), limit)
    },
  })
}

const TASK_PARAMETERS = {
  type: 'object',
  properties: { task_id: { type: 'string', description: 'The id that bash gave.' } },
  required: ['task_id'],
  additionalProperties: false,
} as const

function bashOutput(shell: Shell): Tool {
  return defineTool({
    name: 'bash_output',
    description: 'Return what a background task has printed since the last look, and whether it is still running.',
    parameters: TASK_PARAMETERS,
    annotations: { readOnly: true },
    footprint: () => [],
    async execute({ task_id }, { signal }) {
      const task = findTask(shell, task_id)
      const { job } = task
      const deadline = performance.now() + POLL_MS
      while (job.running && !job.hasOutput && performance.now() < deadline) await sleep(20, undefined, { signal })
      return { ...taskResult(task), polling: job.running }
    },
  })
}

function bashKill(shell: Shell): Tool {
  return defineTool({
    name: 'bash_kill',
    description: 'End a background task with all its processes, and return the rest of its output.',
    parameters: TASK_PARAMETERS,
    annotations: { idempotent: true },
    footprint: () => [],
    async execute({ task_id }) {
      const task = findTask(shell, task_id)
      const { running } = task.job
      await task.job.stop()
      return taskResult(task, running)
    },
  })
}

function findTask(shell: Shell, id: string): Task {
  const tasks = shell.tasks()
  const task = tasks.find((other) => other.id === id)
  if (task) return task
  const known = tasks.map(({ id, job, command }) => {
    const [firstLine = ''] = command.text.trim().split('\n')
    return `\n  ${id} (${job.running ? 'running' : 'ended'}): ${firstLine.slice(0, 80)}`
  })
  const none = 'There are none: start one with run_in_background. Tasks end when Belay exits.'
  throw new Error(`There is no task "${id}". ${known.length > 0 ? `The tasks are:${known.join('')}` : none}`)
}

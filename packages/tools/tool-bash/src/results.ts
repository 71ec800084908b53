import type { Job, Run, Task } from '@belay/shell'
import type { ToolOutput } from '@belay/tools'

export const MAX_TIMEOUT_MS = 600_000

type Result = Exclude<ToolOutput, string>

export function runResult({ job, stopped, task }: Run, timeoutMs: number): Result {
  const more = timeoutMs < MAX_TIMEOUT_MS ? `Raise timeoutMs (up to ${MAX_TIMEOUT_MS}), or use` : 'Use'
  const endings = {
    timeout: `Timed out after ${timeoutMs} ms, and its processes were ended. ${more} run_in_background.`,
    cancelled: 'The command was cancelled, and its processes were ended.',
    exited: job.exit?.code === 0 ? undefined : exitOf(job),
  }
  const left = task && `It left processes running, as task ${task.id}. ${HOW_TO_FOLLOW}`
  const { text, data } = resultOf(job, '(no output)', [endings[stopped ?? 'exited'], left])
  return {
    status: stopped === 'cancelled' ? 'error' : 'ok',
    text,
    data: { ...data, timedOut: stopped === 'timeout', ...(task && { taskId: task.id }) },
  }
}

const HOW_TO_FOLLOW = 'Read its output with bash_output, and end it with bash_kill.'

export function startResult({ id }: Task): Result {
  return {
    text: `Started in the background, as task ${id}. ${HOW_TO_FOLLOW}`,
    data: { exitCode: null, timedOut: false, taskId: id },
  }
}

/** A task's new output and its status. */
export function taskResult({ id, job }: Task, killed = false): Result {
  const { running } = job
  const ended = killed ? `Task ${id} was ended.` : `Task ${id} has ended. ${exitOf(job)}`
  const { text, data } = resultOf(job, '(no new output)', [running ? `Task ${id} is still running.` : ended])
  return { text, data: { ...data, taskId: id, running, ...(running && { exitCode: null }) } }
}

function resultOf(job: Job, placeholder: string, remarks: (string | undefined)[]): Result {
  const { text, spill, explanation } = job.report()
  const lines = [...remarks, explanation].filter(Boolean).map((remark) => `[${remark}]`)
  const output = lines.length > 0 ? text.replace(/\n$/, '') : text
  return {
    text: [output || placeholder, ...lines].join('\n'),
    data: { exitCode: job.exit?.code ?? null, ...(spill && { outputFile: spill }) },
  }
}

function exitOf({ exit }: Job): string {
  return `Exit code ${exit?.code}${exit?.signal ? ` (${exit.signal})` : ''}.`
}

// What a worker does. Each activity may run again after a kill, so each takes up where the last one stopped.
import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { cancellationSignal, heartbeat } from '@temporalio/activity'
import { type Asker, createRuntime, type Runtime } from 'belay-agent'

export interface Task {
  id: string
  prompt: string
  /** A command that succeeds if the task is done. */
  check: string
}

export interface Question {
  key: string
  text: string
}

const { FLEET_REPOSITORY = '.', FLEET_WORKTREES = '../worktrees', FLEET_MODEL } = process.env
const GO_ON =
  'You were interrupted. Go on with the task. If a call was cancelled while it waited for the user, make it again.'

/** The workers of one machine share its disk, and so this queue. */
export const machineQueue = (): string => `fleet-${hostname()}`

export async function place({ id }: Task): Promise<{ workspace: string; queue: string }> {
  const workspace = join(FLEET_WORKTREES, id)
  if (!existsSync(workspace))
    await promisify(execFile)('git', ['-C', FLEET_REPOSITORY, 'worktree', 'add', '-B', id, workspace])
  return { workspace, queue: machineQueue() }
}

/** A question ends the run, so that no worker is held while it waits. */
export function work(
  task: Task,
  workspace: string,
  answers: Record<string, boolean>,
): Promise<{ question?: Question } | { failure: string }> {
  return withRuntime(task, workspace, async (runtime) => {
    const pause = new AbortController()
    let question: Question | undefined
    const ask: Asker = async ({ call, asks }) => {
      const text = runtime.ctx.session.masked(
        `${call.name} ${JSON.stringify(call.args)}: ${asks.map(({ reason }) => reason).join(' ')}`,
      )
      const key = createHash('sha256').update(text).digest('hex')
      if (key in answers) return answers[key] ? 'once' : 'reject'
      question ??= { key, text }
      pause.abort()
    }

    // The session holds the conversation with the result of each finished call, so none is made again.
    const hasBegun = [...runtime.ctx.session.records()].some(({ type }) => type === 'prompt')
    const signal = AbortSignal.any([pause.signal, cancellationSignal()])
    const { status, error = status } = await runtime.run(hasBegun ? GO_ON : task.prompt, { ask, signal })
    if (question) return { question }
    cancellationSignal().throwIfAborted()
    if (status !== 'done') return { failure: error }
    const { data } = await runtime.call('bash', { command: task.check })
    return data.exitCode === 0 ? {} : { failure: `\`${task.check}\` does not pass.` }
  })
}

export function undo(task: Task, workspace: string): Promise<string> {
  return withRuntime(task, workspace, async (runtime) => (await runtime.undo({ session: task.id, git: true })).status)
}

async function withRuntime<T>({ id }: Task, workspace: string, use: (runtime: Runtime) => Promise<T>): Promise<T> {
  const runtime = await createRuntime({ workspace, session: id, model: FLEET_MODEL })
  const beating = setInterval(() => heartbeat(), 1000)
  try {
    return await use(runtime)
  } finally {
    clearInterval(beating)
    await runtime.dispose()
  }
}

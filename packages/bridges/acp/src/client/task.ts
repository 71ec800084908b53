import { randomUUID } from 'node:crypto'
import type { StopReason } from '@agentclientprotocol/sdk'
import type { AgentEvent, RunResult } from '@belay/agent-loop'
import { errorMessage } from '@belay/errors'
import type { Asker, ExecutorFacts, Note } from '@belay/hooks'
import { ENCLOSING_CALL, ENCLOSING_STEP } from '@belay/snapshots'
import type { Context } from 'cordis'
import { WorkerProcess } from './process.ts'
import { Review } from './review.ts'
import { Transcript } from './transcript.ts'
import { Worker } from './worker.ts'

/** How many more prompts a worker gets, to tell it why its requests were refused. */
const MAX_FOLLOW_UPS = 3

const STOP_REASONS: Partial<Record<StopReason, string>> = {
  max_tokens: 'reached its token limit',
  max_turn_requests: 'reached its limit of model replies',
  refusal: 'refused to go on',
  cancelled: 'cancelled its turn',
}

export interface Task {
  prompt: string
  /** The worker's program and its arguments. */
  command: readonly string[]
  /** The worker runs on another machine, in this folder. */
  remote?: string
  signal: AbortSignal
  ask?: Asker
  onEvent?(event: AgentEvent): void
}

export interface Delegation extends Task {
  /** The subagent that the worker stands for. */
  agent?: string
  /** The id of the worker's session to resume. */
  earlier?: string
  onSession?(id: string): void
}

type TaskResult = Pick<RunResult, 'status' | 'text' | 'error'>

/** Runs a task as one whole turn of the session. */
export async function runTurn(ctx: Context, task: Task): Promise<RunResult> {
  const { session } = ctx
  const { onEvent = () => {} } = task
  onEvent({ type: 'start', session: session.id, model: task.command.join(' ') })
  await session.start()
  await session.prompt(task.prompt)
  const transcript = new Transcript(onEvent)
  // Notes are meant for a model that continues the turn, and here there is none.
  const { notes: _, ...outcome } = await runTask(ctx, task, transcript)
  const result = { ...outcome, ...transcript.totals, session: session.id, notices: await session.stop() }
  onEvent({ type: 'done', ...result })
  return result
}

/** Runs a worker from its start to its end, as one call in the log and one step of undo. Throws if it cannot start. */
export async function runTask(
  ctx: Context,
  task: Delegation,
  transcript: Transcript,
): Promise<TaskResult & { notes: Note[] }> {
  const { hooks, session } = ctx
  const { command, signal, ask, agent } = task
  const remote = task.remote !== undefined
  const cwd = session.store.workspace
  const args = { command: command.join(' ') }
  const footprint = [{ kind: 'unknown', reason: 'a worker executes its own calls' }] as const
  // What the worker does is judged call by call, when it asks. So the task itself needs no answer.
  const facts: ExecutorFacts = { asks: 'now', containment: 'executor', nesting: 'encloses', remote }
  const request = { id: randomUUID(), name: 'worker', args, cwd, signal, agent }
  const open = await hooks.open(request, { facts, ask, describe: () => ({ args, footprint }) })
  if (open.result)
    return { status: signal.aborted ? 'cancelled' : 'failed', text: '', error: open.result.text, notes: [] }

  const hasStep = ctx.get('snapshots')?.enclosingCalls().includes(request.id)
  const env: Record<string, string> = hasStep ? { [ENCLOSING_STEP]: cwd, [ENCLOSING_CALL]: request.id } : {}
  const outcome = await WorkerProcess.start({ command, cwd, env })
    .then((process) => runWorker(ctx, process, task, transcript))
    .catch(async (error: unknown) => {
      await open.finish({ status: 'error', text: 'The worker did not start.' })
      throw error
    })
  const status = outcome.error ? 'error' : 'ok'
  // The arguments do not include the prompt, so `polling` keeps the loop guard from seeing repeats.
  const { notes } = await open.finish({ status, text: outcome.error ?? outcome.text, polling: true })
  return { ...outcome, notes }
}

async function runWorker(
  ctx: Context,
  process: WorkerProcess,
  task: Delegation,
  transcript: Transcript,
): Promise<TaskResult> {
  const { hooks, session } = ctx
  const { remote, signal, ask, agent } = task
  const cwd = remote ?? session.store.workspace
  const facts: ExecutorFacts = { asks: 'now', containment: 'none', nesting: 'enclosed', remote: remote !== undefined }
  const review = new Review({
    hooks,
    session,
    rules: ctx.get('commandRules'),
    ask,
    cwd,
    agent,
    facts,
    onResult: transcript.onResult,
  })
  const worker = new Worker(process, review, transcript, signal)
  let error: string | undefined
  try {
    const id = await worker.open(cwd, task.earlier)
    task.onSession?.(id)
    await promptUntilDone(worker, review, transcript, task.prompt)
  } catch (thrown) {
    error = errorMessage(thrown)
  }
  await worker.close()
  if (signal.aborted) error = 'The task was interrupted.'
  if (error === undefined) return { status: 'done', text: session.masked(transcript.answer()) }
  return { status: signal.aborted ? 'cancelled' : 'failed', ...session.masked({ text: transcript.soFar(), error }) }
}

/** Sends the prompt, and then follow-up prompts that explain each refusal once. */
async function promptUntilDone(worker: Worker, review: Review, transcript: Transcript, first: string): Promise<void> {
  const told = new Set<string>()
  for (let round = 0, prompt = first; ; round++) {
    transcript.beginPrompt()
    const stop = await worker.prompt(prompt)
    transcript.endPrompt()
    const newReasons = [...new Set(review.takeReasons())].filter((reason) => !told.has(reason))
    // Some agents cancel their turn when a request is refused.
    const continues = newReasons.length > 0 && round < MAX_FOLLOW_UPS && (stop === 'end_turn' || stop === 'cancelled')
    if (!continues && stop === 'end_turn') return
    if (!continues)
      throw new Error(`The worker ${STOP_REASONS[stop] ?? `ended its turn with the unknown reason ${stop}`}.`)
    for (const reason of newReasons) told.add(reason)
    prompt = [
      'Your supervisor refused these requests:',
      ...newReasons.map((reason) => `- ${reason}`),
      'If a narrower request would do, make it and finish the task. Never work around a refusal: say what is left undone.',
    ].join('\n')
  }
}

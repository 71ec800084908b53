// One task. Temporal keeps this function's state, so it can wait for days, and outlives any worker.
import { condition, defineQuery, defineSignal, proxyActivities, setHandler } from '@temporalio/workflow'
import type * as activities from './activities.ts'
import type { Question, Task } from './activities.ts'

export const question = defineQuery<Question | undefined>('question')
export const answer = defineSignal<[key: string, isAllowed: boolean]>('answer')

const OPTIONS = {
  startToCloseTimeout: '2 hours',
  heartbeatTimeout: '5 seconds',
  retry: { maximumAttempts: 5 },
} as const

export async function runTask(task: Task): Promise<string> {
  const { workspace, queue } = await proxyActivities<typeof activities>(OPTIONS).place(task)
  // From here on, only the workers that have this workspace are given the task.
  const { work, undo } = proxyActivities<typeof activities>({ ...OPTIONS, taskQueue: queue })

  const answers: Record<string, boolean> = {}
  let open: Question | undefined
  setHandler(question, () => open)
  setHandler(answer, (key, isAllowed) => {
    if (key !== open?.key) return
    answers[key] = isAllowed
    open = undefined
  })

  for (;;) {
    const outcome = await work(task, workspace, answers).catch((error: Error) => ({
      failure: String(error.cause ?? error),
    }))
    if ('failure' in outcome) return `failed: ${outcome.failure} Undo: ${await undo(task, workspace)}`
    if (!outcome.question) return 'done'
    open = outcome.question
    await condition(() => !open)
  }
}

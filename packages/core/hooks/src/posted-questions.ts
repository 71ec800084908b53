import { randomUUID } from 'node:crypto'
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { attempt } from '@belay/errors'
import type { WorkspaceStore } from '@belay/session'
import { isRunning, processToken, StateFile } from '@belay/state'
import type { Answer } from './questions.ts'

const POLL_MS = 200

export interface PostedQuestion {
  id: string
  session: string
  time: number
  tool: string
  reasons: string[]
  /** The command or the diff. */
  detail: string
  answers: readonly Answer[]
}

/** The questions that are waiting in a workspace, one file each. The review page answers them from another process. */
export class PostedQuestions {
  private readonly folder: string

  constructor(store: WorkspaceStore) {
    this.folder = join(store.folder, 'questions')
  }

  /** Shows a question until `signal` withdraws it. It settles only with an answer, so a failure leaves the asking to others. */
  post(question: Omit<PostedQuestion, 'id' | 'time'>, signal: AbortSignal): Promise<Answer> {
    const id = `${processToken()}.${randomUUID()}`
    const wait = async (): Promise<Answer> => {
      this.file(id, 'question').set({ ...question, id, time: Date.now() })
      for (;;) {
        await sleep(POLL_MS, undefined, { signal, ref: false })
        const answer = this.file<Answer>(id, 'answer').get()
        if (answer) return answer
      }
    }
    signal.addEventListener('abort', () => this.remove(id))
    return new Promise((resolve) => void wait().then(resolve, () => {}))
  }

  /** Oldest first. Those of a process that has died are removed. */
  list(): PostedQuestion[] {
    const ids = (attempt(() => readdirSync(this.folder)) ?? []).flatMap(
      (name) => /^(.*)\.question$/.exec(name)?.[1] ?? [],
    )
    for (const id of ids) if (!isRunning(id.split('.')[0] ?? '')) this.remove(id)
    return ids
      .flatMap((id) => (this.file(id, 'answer').get() ? [] : (this.file<PostedQuestion>(id, 'question').get() ?? [])))
      .sort((a, b) => a.time - b.time)
  }

  /** Returns false if no such question is waiting. */
  answer(id: string, answer: Answer): boolean {
    const isOpen = this.list().some((question) => question.id === id && question.answers.includes(answer))
    if (isOpen) this.file(id, 'answer').set(answer)
    return isOpen
  }

  private remove(id: string): void {
    for (const kind of ['question', 'answer'] as const) attempt(() => rmSync(this.file(id, kind).path))
  }

  private file<T>(id: string, kind: 'question' | 'answer'): StateFile<T | undefined> {
    return new StateFile<T | undefined>(join(this.folder, `${id}.${kind}`), 1, () => undefined)
  }
}

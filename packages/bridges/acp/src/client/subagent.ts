import type { Assignment, Report } from '@belay/subagents'
import type { Context } from 'cordis'
import { runTask } from './task.ts'
import { Transcript } from './transcript.ts'

/** Runs a subagent as a worker. Its process ends with the prompt, so continuing it loads its session in a new one. */
export async function delegate(ctx: Context, assignment: Assignment): Promise<Report> {
  const { id, start, prompt, command, remote, signal, ask } = assignment
  const sessions = ctx.session.state<Record<string, string>>('workers', 1, () => ({}))
  const earlier = start === 'continue' ? sessions.get()[id] : undefined
  const onSession = (session: string): void => void sessions.update((all) => ({ ...all, [id]: session }))
  const task = { prompt, command, remote, signal, ask, agent: id, earlier, onSession }
  const { text, error, notes } = await runTask(ctx, task, new Transcript(() => {}))
  return { text: [text, ...notes.map((note) => `[${note.guard}] ${note.text}`)].join('\n\n'), error }
}

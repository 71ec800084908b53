// `/rewind`: takes the files and the conversation back to an earlier prompt, both or neither.
import { SetupError } from '@belay/errors'
import { reversalNotice } from '@belay/guard-undo'
import type { Session } from '@belay/session'
import { quote } from '@belay/shell-syntax'
import type { Reversal, RevertOptions, Snapshots } from '@belay/snapshots'
import { chooseKept } from '../reversal.ts'
import { printDone, printRefusal } from '../reversal-report.ts'
import { printLeft } from '../steps.ts'
import type { Printer } from '../terminal.ts'
import type { SlashContext } from './slash-context.ts'

const NOTHING: Reversal = { status: 'nothing', steps: [], actions: [], warnings: [] }

export async function rewind(chat: SlashContext, signal: AbortSignal): Promise<void> {
  const { dialogs, screen, session } = chat
  const { agent, runtime } = session
  const { err } = chat.cli
  const snapshots = runtime.ctx.get('snapshots')
  if (!snapshots) throw new SetupError('Undo is off, so the files cannot go back. Turn the plugin guard-undo on.')
  const prompts = agent.prompts()
  if (prompts.length === 0) return err.line('There is no prompt to go back to.')
  const prompt = await dialogs.choose('Go back to just before which prompt? Esc cancels.', prompts, signal)
  if (!prompt) return

  await snapshots.settle()
  const { since, elsewhere } = stepsAfter(runtime.ctx.session, snapshots, prompt.time)
  const undo = async (options: RevertOptions): Promise<Reversal> =>
    since === undefined ? NOTHING : snapshots.undo({ since, session: session.id, git: true, ...options })
  const report = (reversal: Reversal): boolean =>
    printOutcome(err, reversal, `/undo --since ${since} --session ${quote(session.id)} --git`)

  const whole = await undo({ dryRun: true, endsRunning: true })
  // A step that ends while the user is answering was not previewed.
  const upTo = snapshots.lastStep()
  const keep = await chooseKept(chat.cli, whole, signal)
  if (!keep) return
  const preview = keep.length > 0 ? await undo({ dryRun: true, endsRunning: true, upTo, keep }) : whole
  if (!report(preview)) return
  printLeft(err, preview.left ?? [], 'undo')
  for (const workspace of elsewhere) err.line(['yellow', 'Left as it is, since it is another workspace: '], workspace)
  if (!(await dialogs.confirm('Rewind?', signal))) return

  const lastBefore = snapshots.lastStep()
  const isRewound = await agent.rewind(
    prompt,
    async () => preview.status === 'nothing' || report(await undo({ upTo, keep })),
  )
  if (!isRewound) return
  // The model no longer knows of the changes that this undo took back, so it hears only of earlier undos.
  for (const step of snapshots.takeReversals()) if (step.number <= lastBefore) await agent.tell(reversalNotice(step))
  session.estimateContext()
  screen.editor.setText([prompt.text, screen.editor.getExpandedText()].filter(Boolean).join('\n'))
  err.line(
    'The conversation is back before that prompt.',
    preview.status === 'nothing' ? '' : ' /redo returns the files.',
  )
}

/** The session's first step after `time`, and the other workspaces that it has changed since then. */
function stepsAfter(session: Session, snapshots: Snapshots, time: number): { since?: number; elsewhere: Set<string> } {
  // What a background task did before a prompt becomes a step only after it.
  const ended = snapshots.stepsSince(snapshots.lastStep(time))
  const earlier = new Set(ended.filter(({ began }) => began < time).map(({ number }) => number))
  let since: number | undefined
  const elsewhere = new Set<string>()
  for (const record of session.records()) {
    if (record.time < time) continue
    if (record.type === 'step' && !record.reverts && !earlier.has(record.number)) since ??= record.number
    if (record.type === 'step-elsewhere') elsewhere.add(record.workspace)
  }
  return { since, elsewhere }
}

/** Prints an undo or its preview, and says whether the rewind may go on. `command` is the same undo, typed out. */
function printOutcome(out: Printer, reversal: Reversal, command: string): boolean {
  const { status, resumed, missing = [], warnings } = reversal
  for (const warning of warnings) out.warning(warning)
  if (status === 'conflict' || status === 'stopped') {
    printRefusal(out, 'undo', reversal, command)
    out.line('The conversation stays as it is too. Once the files are back, /rewind again.')
    return false
  }
  if (status !== 'nothing') printDone(out, 'undo', reversal)
  else if (missing.length > 0 || reversal.steps.length > 0) printRefusal(out, 'undo', reversal, command)
  else out.line('No file needs to change.')
  if (resumed) out.line('An earlier undo was cut short. Finish it with /undo if it is still open, then /rewind again.')
  return !resumed
}

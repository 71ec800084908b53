import type { Task } from '@belay/shell'
import { nearNames, suggest } from '@belay/tools'
import { EXIT } from '../command.ts'
import { grouped } from '../display/summary.ts'
import { settingFlags } from '../resume.ts'
import { oneLine } from '../terminal.ts'
import { rewind } from './rewind.ts'
import type { SlashContext } from './slash-context.ts'

interface SlashCommand {
  help: string
  /** Ctrl-C aborts `signal`. */
  run(chat: SlashContext, signal: AbortSignal, args: string[]): unknown
}

/** Runs the command of that name, as the shell would. */
function belay(name: string, { ofSession = false } = {}): SlashCommand['run'] {
  return ({ cli, session, main }, signal, args) => {
    // `--turn` needs this session's id, because the workspace's last prompt may be from another terminal.
    const own =
      ofSession ||
      (args.some((arg) => /^--(last-)?turn$/.test(arg)) && !args.some((arg) => arg.startsWith('--session')))
    if (own && !session.hasLog()) return cli.err.line('Nothing has been done in this session yet.')
    const flags = own ? ['--session', session.id] : []
    return main([name, ...settingFlags(session.cli), ...flags, ...args], { ...cli.io, signal })
  }
}

/** Enter takes the first that matches, so those that change nothing come first. */
export const SLASH_COMMANDS: Readonly<Record<string, SlashCommand>> = {
  '/help': { help: 'show the commands and keys', run: help },
  '/diff': { help: 'show what this session has changed', run: belay('diff', { ofSession: true }) },
  '/log': { help: "show this session's timeline", run: belay('log', { ofSession: true }) },
  '/budget': { help: 'show the change against its budget', run: belay('budget', { ofSession: true }) },
  '/review': { help: 'open the review page; with --no-open, only print its address', run: review },
  '/model': { help: 'show the model; with a name, switch to that one', run: model },
  '/rewind': { help: 'take the files and the conversation back to an earlier prompt', run: rewind },
  '/undo': { help: 'revert the latest change; with --turn, all since your last prompt', run: belay('undo') },
  '/redo': { help: 'take the last undo back', run: belay('redo') },
  '/compact': { help: 'summarise the conversation, to free the context window', run: compact },
  '/clear': { help: 'start a new session', run: clear },
  '/exit': { help: 'leave, as Ctrl-D does', run: (chat) => chat.leave(EXIT.ok) },
}

const KEYS = {
  '!COMMAND': 'run a command, and show the model its output',
  '@': "complete a file's name",
  '↑': 'recall a prompt',
  'Ctrl-J': 'start a new line, as \\ before Enter does',
  Esc: 'stop the turn',
  'Ctrl-C': 'stop the turn, or clear the editor; a second one exits',
}

/** Returns undefined unless `text` is a slash command. A message may start with a path such as `/etc/hosts` or `/tmp`. */
export function parseSlash(text: string): ((chat: SlashContext, signal: AbortSignal) => unknown) | undefined {
  const [, name, rest = ''] = /^(\/[a-z]+)(?: +(.*))?$/.exec(text.trim()) ?? []
  if (!name) return undefined
  // The slash that all names share would make short ones look alike.
  const names = Object.keys(SLASH_COMMANDS).map((command) => command.slice(1))
  if (rest && nearNames(name.slice(1), names).length === 0) return undefined
  const args = [...rest.matchAll(/(?:"[^"]*"|'[^']*'|\S)+/g)].map(([word]) => word.replace(/(["'])(.*?)\1/g, '$2'))
  return (chat, signal) => {
    const slash = SLASH_COMMANDS[name]
    if (!slash) throw new Error(`There is no command ${name}. ${suggest(name, Object.keys(SLASH_COMMANDS))}`)
    return slash.run(chat, signal, args)
  }
}

async function compact({ cli, session, display, show }: SlashContext, signal: AbortSignal): Promise<void> {
  display.begin()
  if (!(await session.agent.compact({ signal, onEvent: show }))) cli.err.line('There is nothing to compact yet.')
}

/** Background tasks end with the runtime that started them, so the user is asked first. Returns undefined if they decline. */
async function tasksToEnd({ session, cli, dialogs }: SlashContext, signal: AbortSignal): Promise<Task[] | undefined> {
  const tasks = (session.runtime.ctx.get('shell')?.tasks() ?? []).filter(({ job }) => job.running)
  for (const { command } of tasks) cli.err.line(['yellow', 'Still running: '], oneLine(command.text))
  const question = `This ends ${tasks.length === 1 ? 'that task' : 'those tasks'}. Go on?`
  return tasks.length === 0 || (await dialogs.confirm(question, signal)) ? tasks : undefined
}

async function model(chat: SlashContext, signal: AbortSignal, [name, extra]: string[]): Promise<void> {
  if (extra !== undefined) throw new Error('Give one name, as in: /model anthropic:MODEL')
  const ending = name !== undefined && (await tasksToEnd(chat, signal))
  if (ending) {
    await chat.reopen({ session: chat.session.id, model: name })
    for (const { id, command } of ending)
      await chat.session.agent.tell(`The change of model ended the background task ${id}: ${oneLine(command.text)}`)
  }
  const { model } = chat.session
  chat.cli.err.line(`The model is ${model.name}, with a window of ${grouped(model.contextWindow)} tokens.`)
}

async function clear(chat: SlashContext, signal: AbortSignal): Promise<void> {
  if (!(await tasksToEnd(chat, signal))) return
  const old = chat.session
  await chat.reopen({})
  old.printResumeCommand()
  chat.cli.err.line('This is a new session. The model knows nothing of the above, and the files are as they were.')
}

async function review(chat: SlashContext, _: AbortSignal, args: string[]): Promise<void> {
  if (args.some((arg) => arg !== '--no-open')) throw new Error('/review takes only --no-open.')
  const { openBrowser, startReviewPage } = await import('../review-page.ts')
  chat.review ??= await startReviewPage(chat.cli)
  const url = chat.review.announce(chat.session.id)
  if (args.length === 0) openBrowser(url)
  chat.review.printConfirmation()
  chat.cli.err.line(['dim', 'That address works once, and /review prints another. The page ends with this chat.'])
}

function help({ cli: { out } }: SlashContext): void {
  for (const [name, { help }] of Object.entries(SLASH_COMMANDS)) out.line(['bold', name.padEnd(10)], help)
  out.line()
  for (const [key, help] of Object.entries(KEYS)) out.line(['bold', key.padEnd(10)], help)
}

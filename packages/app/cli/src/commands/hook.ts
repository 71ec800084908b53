import { spawn } from 'node:child_process'
import { join, resolve } from 'node:path'
import { unlessAborted } from '@belay/hooks'
import { answerHook, DEADLINE_SECONDS, type HookProcess, type Host, loadWrapper } from '@belay/host-hooks'
import { bootGuards, type Composition, findWorkspace } from '@belay/runtime'
import { withLock } from '@belay/state'
import { type Command, EXIT, type Invocation } from '../command.ts'
import { type Delegated, delegate } from '../hook/delegate.ts'
import { HOST_HELP, readHost } from '../hosts.ts'
import { ownProgram } from '../program.ts'

const STUCK =
  "Belay: The daemon got stuck and was ended. Only Belay's own guards have seen this event, and no other plugin."

export const command: Command = {
  usage: ['hook HOST'],
  help: `It reads the host's event on stdin, and answers in the host's format. \`belay install\` sets it up.\n${HOST_HELP}`,
  flags: {
    deadline: { value: 'SECONDS', help: `refuse a call that is not cleared by then (default: ${DEADLINE_SECONDS})` },
    prepare: { help: 'read no event, and only take a snapshot of the workspace' },
    shared: { help: "leave the event to an entry of the user's own, if there is one" },
    enter: { value: 'PID', help: 'for the wrapper: read a script, and print how that process runs it in the sandbox' },
    shell: { value: 'PROGRAM', help: 'with --enter: the shell that runs it' },
    ticket: { value: 'NAME', help: 'with --enter: the verdict that it runs under' },
  },
  maxArgs: 1,
  async run(cli, main) {
    const host = readHost(cli)
    if (cli.has('prepare')) return prepare(cli)
    const { io } = cli
    const { cwd, signal, handover, daemon } = io
    if (io.stdin.isTTY)
      throw cli.usageError(`${host.title} runs this command itself, after \`belay install ${host.name}\`.`)

    const timeUp = new AbortController()
    const { started = Date.now() } = handover ?? {}
    const timing = { started, deadlineMs: (cli.number('deadline') ?? DEADLINE_SECONDS) * 1000, signal: timeUp.signal }
    const timer = setTimeout(() => timeUp.abort(), Math.max(0, started + timing.deadlineMs - Date.now()))
    signal.addEventListener('abort', () => timeUp.abort())
    let delegated: Delegated = {}
    let guards: Composition | undefined
    const hook: HookProcess = {
      isShared: cli.has('shared'),
      deadline: timeUp.signal,
      input: () => cli.stdin(),
      findWorkspace: (folder) =>
        findWorkspace(cli.has('workspace') ? cwd : resolve(cwd, folder ?? '.'), cli.value('workspace')),
      async delegate(workspace, event) {
        if (daemon) daemon.admit(workspace, event.session)
        else delegated = await delegate(cli, workspace, event, timing)
        return delegated.reply
      },
      async open(workspace, { session, type }, warn) {
        const entering = type === 'enter' && {
          withShell: true,
          serveCommands: (await import('../sandbox-commands.ts')).serveCommands(cli, main),
        }
        const options = { ...cli.options(), ...entering, workspace, session, warn }
        guards = await (daemon
          ? daemon.open(options, type === 'start')
          : bootGuards({ ...options, builtinsOnly: delegated.gotStuck }))
        return guards.ctx
      },
      notices: () => (delegated.gotStuck ? [STUCK] : []),
      // If it fails, each call saves a little more.
      prepare: (workspace) =>
        daemon
          ? void guards?.ctx
              .get('snapshots')
              ?.prepare()
              .catch(() => {})
          : detach(cli, host, workspace),
    }
    const pid = cli.number('enter')
    const entrant = pid && { pid, shell: cli.value('shell') ?? 'bash', ticket: cli.value('ticket') }
    const { reply, ended } = entrant
      ? await (await loadWrapper()).answerWrapper(host, hook, entrant)
      : { reply: await answerHook(host, hook), ended: undefined }
    if (ended) {
      clearTimeout(timer)
      io.stdout.write(reply)
      // The command's network and socket are in this process, which therefore lasts as long as it does.
      const done = ended.finally(() => guards?.stop()).catch(() => {})
      if (daemon) daemon.hold(done)
      else await Promise.all([io.closeOutput?.(), done])
      return EXIT.ok
    }
    // The host waits for the process to end, so what is still at work past the deadline is left behind.
    const stopped = guards?.stop().catch(() => {})
    if (stopped) await unlessAborted(stopped, timeUp.signal, undefined)
    clearTimeout(timer)
    if (reply) io.stdout.write(reply)
    return EXIT.ok
  },
}

/** Takes the snapshot in a process that outlives this one. */
function detach(cli: Invocation, host: Host, workspace: string): void {
  const [program, ...args] = ownProgram()
  const config = cli.value('config')
  args.push('hook', host.name, '--prepare', '--workspace', workspace, ...(config ? ['--config', config] : []))
  spawn(program, args, { cwd: cli.io.cwd, detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', () => {})
    .unref()
}

async function prepare(cli: Invocation): Promise<number> {
  const { ctx } = await cli.open({ only: ({ key }) => key === 'snapshots' })
  const { signal } = cli.io
  const work = async (): Promise<void> => ctx.get('snapshots')?.prepare()
  await unlessAborted(withLock(join(ctx.session.store.folder, 'prepare.lock'), work, signal), signal, undefined)
  return signal.aborted ? EXIT.interrupted : EXIT.ok
}

import { resolve } from 'node:path'
import { SetupError } from '@belay/errors'
import { HOSTS, type Host, loadInstaller } from '@belay/host-hooks'
import { loadConfiguration } from '@belay/runtime'
import { canAsk, readLine } from '../ask.ts'
import { type Command, EXIT, type Invocation } from '../command.ts'
import { HOST_HELP, readHost, readScope, SCOPE_FLAGS, showResult } from '../hosts.ts'
import { ownProgram } from '../program.ts'

export const command: Command = {
  usage: ['install [HOST] [--auto]'],
  help: `${HOST_HELP} Without one, it offers those on this machine.\nWith --config, the hooks read that file too.`,
  flags: {
    auto: { help: "run the host's commands in the sandbox, and unasked if they can be undone" },
    ...SCOPE_FLAGS,
  },
  maxArgs: 1,
  async run(cli) {
    if (cli.args.length === 0) return offer(cli)
    await installIn(cli, readHost(cli), cli.has('auto'))
    return EXIT.ok
  },
}

async function confirm(cli: Invocation, question: string): Promise<boolean> {
  return canAsk(cli) && /^y(es)?$/i.test((await readLine(cli, `${question} [y/N] `))?.trim() ?? '')
}

async function installIn(cli: Invocation, host: Host, auto: boolean): Promise<void> {
  if (auto && process.platform === 'win32')
    throw new SetupError('Belay has no sandbox on Windows. Leave --auto out, or use WSL 2.')
  const config = cli.value('config')
  // A hook with a broken configuration would refuse every call.
  await loadConfiguration(cli.store(), cli.io.cwd, { config })
  const { install } = await loadInstaller()
  const { rewrites, steps } = await install(host, readScope(cli), {
    program: ownProgram(),
    flags: config ? ['--config', resolve(cli.io.cwd, config)] : [],
    auto,
    shared: cli.has('shared'),
    confirm: (question) => confirm(cli, question),
  })
  const test = `\`belay doctor\` tests the hook${auto ? ' and the sandbox' : ''}.`
  const how = auto ? ', with --auto' : ''
  await showResult(cli, { rewrites, steps: [...steps, test] }, (file, changed) =>
    changed ? `Installed Belay for ${host.title} in ${file}${how}.` : `Belay is already installed in ${file}${how}.`,
  )
}

async function offer(cli: Invocation): Promise<number> {
  const { isOnPath } = await loadInstaller()
  const found = HOSTS.filter(({ name }) => isOnPath(name))
  if (found.length === 0) throw cli.usageError(`No host was found on the PATH, so name one. ${HOST_HELP}`)
  if (cli.has('json')) cli.out.json({ found: found.map(({ name }) => name) })
  else if (!canAsk(cli))
    for (const { name, title } of found) cli.out.line(`Found ${title}: `, ['bold', `belay install ${name} --auto`])
  else {
    for (const host of found) {
      if (!(await confirm(cli, `Install Belay for ${host.title}?`))) continue
      const question = 'Run its commands in the sandbox, and unasked if they can be undone (--auto)?'
      await installIn(cli, host, cli.has('auto') || (await confirm(cli, question)))
    }
  }
  return EXIT.ok
}

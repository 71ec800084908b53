import { errorCode, errorMessage, SetupError } from '@belay/errors'
import { belayHome } from '@belay/session'
import { suggest } from '@belay/tools'
import manifest from '../../../../package.json' with { type: 'json' }
import { EXIT } from './command.ts'
import { COMMANDS } from './commands/index.ts'
import { parseInvocation } from './flags.ts'
import { commandHelp, generalHelp } from './help.ts'
import { type Io, Printer } from './terminal.ts'

export type { Io } from './terminal.ts'

/** Runs `belay` with these arguments, and returns its exit status. */
export async function main(argv: string[], io: Io): Promise<number> {
  try {
    const status = await dispatch(argv, io)
    return io.signal.aborted && status !== EXIT.ok ? EXIT.interrupted : status
  } catch (error) {
    if (io.signal.aborted) return EXIT.interrupted
    const err = new Printer(io.stderr)
    err.line(['red', 'belay: '], errorMessage(error))
    if (isStateWriteError(error)) err.line(`Belay needs to write to ${belayHome()}; BELAY_HOME sets another folder.`)
    if (process.env.BELAY_DEBUG && error instanceof Error) err.line(error.stack ?? '')
    else if (error instanceof TypeError && !errorCode(error)) err.line('Set BELAY_DEBUG=1 to see where this came from.')
    return error instanceof SetupError ? EXIT.usage : EXIT.failed
  }
}

function isStateWriteError(error: unknown): boolean {
  if (!['EROFS', 'EACCES', 'ENOSPC', 'EDQUOT'].includes(errorCode(error) ?? '')) return false
  return (error as NodeJS.ErrnoException).path?.startsWith(belayHome()) ?? false
}

async function dispatch(argv: string[], io: Io): Promise<number> {
  const print = (text: string): number => {
    new Printer(io.stdout).line(text)
    return EXIT.ok
  }
  const [first = '', second] = argv
  if (first === '--version' || first === '-v') return print(manifest.version)
  if (first === 'help' && second) return dispatch([second, '--help'], io)
  if (['help', '--help', '-h'].includes(first)) return print(generalHelp())

  const name = first.startsWith('-') ? '' : first
  const names = Object.keys(COMMANDS).filter(Boolean)
  const misplaced = name === '' && argv.find((word, index) => names.includes(word) && argv[index - 1] !== '--session')
  if (misplaced) throw new SetupError(`Flags go after the command: belay ${misplaced} ${first} …`)
  const entry = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined
  if (!entry) throw new SetupError(`Unknown command "${name}". ${suggest(name, names)} See \`belay --help\`.`)

  const { command } = await entry.load()
  const cli = parseInvocation(name, command, name ? argv.slice(1) : argv, io)
  if (cli.has('help')) return print(commandHelp(entry.summary, command))
  try {
    // The variable is looked at first, since most commands have no need to load that module.
    const isSandboxed = process.env.BELAY_SOCKET && !io.agent
    const outside = isSandboxed ? await (await import('./sandbox-commands.ts')).runOutside(cli) : undefined
    return outside ?? (await command.run(cli, main))
  } finally {
    await cli.close()
  }
}

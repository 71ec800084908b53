import { basename } from 'node:path'
import { type FlagSpec, Flags } from '../flags.ts'
import { byRule, type CommandGroup, harmless, opaque, type Rule, risky, type Table } from '../program.ts'
import type { Run } from '../run.ts'
import { asPartOf, followLifecycle, followPackageScript, hasPackageScript } from './package-scripts.ts'
import { namedTasks } from './tasks.ts'

function given(run: Run, ...names: string[]): boolean {
  return [...run.globals, new Flags('*', run.args)].some((flags) => flags.has(...names))
}

/** The value of a flag, before the subcommand or after it. */
function setting(run: Run, name: string): string | undefined {
  return new Flags(`* ${name}=`, run.args).value(name) ?? run.globals[0]?.value(name)
}

const installsForUser = risky('privilege', 'changes programs that are installed outside the project', harmless)

const removes: Rule = (run) => {
  if (given(run, '-g', '--global', '--user', '--system', '--break-system-packages')) installsForUser(run)
  for (const name of ['--prefix', '--target', '--root', '--dir', '--cwd']) {
    run.touch('write', setting(run, name) ?? '', { partial: true })
  }
  run.unknown()
}

const installs: Rule = (run) => {
  if (given(run, '--help')) return
  if (!given(run, '--offline', '--no-index')) run.network(undefined, 'proxy')
  if (given(run, '--dry-run')) run.unknown()
  else {
    removes(run)
    followLifecycle(run)
  }
}

const fetchesPackages: Rule = (run) => {
  run.network(undefined, 'proxy')
  run.unknown()
}

const installsTool = risky('privilege', 'installs a program outside the project', installs)

/** With no subcommand: prints its version, or else follows `rule`. */
function alone(rule: Rule = opaque): Rule {
  return (run) => (run.globals[0]?.given.length === 1 && given(run, '--version', '-v', '-V')) || rule(run)
}

/** Runs a project script. The script's name becomes part of the action, as in `npm run build`. */
const script: Rule = (run) => {
  const [name, ...args] = new Flags(NODE_FLAGS, run.args, true).operands
  run.name(name)
  followPackageScript(run, name ?? '', args)
  if (name === 'belay') run.start(['belay', ...args.filter((word) => word !== '--')])
}

/** The program that a package is likely to hold: `@sentry/cli` has `sentry-cli`, and `firebase-tools` has `firebase`. */
function programOf(run: Run, name: string): string {
  const [, scope, own = name] = /^@([^/]+)\/(.+)/.exec(name) ?? []
  const guesses = [
    scope ? [`${scope}-${own}`, own, scope] : name,
    name.replace(/-?(cli|tools)$/, ''),
    name.replace(/^aws-/, ''),
  ]
  return guesses.flat().find((guess) => run.knows(guess)) ?? name
}

/** Runs a program of the project, or one that it first downloads. */
function launches(spec: FlagSpec, downloads = false): Rule {
  return (run) => {
    const flags = new Flags(`* ${spec}`, run.args, true)
    const [program = '', ...args] = flags.operands
    const name = program.replace(/(?<=.)(@|==).*/, '')
    run.name(name)
    if (downloads || name !== program || flags.has('-y', '-p', '--with')) run.network(undefined, 'proxy')
    run.unknown()
    for (const command of flags.values('-c')) run.shell(command)
    if (name) run.start([programOf(run, name), ...args.slice(Number(args[0] === '--'))])
  }
}

const NODE_FLAGS =
  '* --prefix= --dir,-C= --cwd= -w,--workspace= -F,--filter= --registry= --loglevel= --cache= --userconfig='
const NPX = '-y,--yes -p,--package= -c,--call= -w,--workspace='

const nodeCommands: Table = {
  'install|i|add|in|ins|isntall ci|clean-install update|up|upgrade dedupe install-test|it fetch': installs,
  'uninstall|remove|rm|un|r prune rebuild': removes,
  'run|run-script': script,
  'test|t|tst start stop restart': (run) => followPackageScript(run, run.names.at(-1) ?? '', run.args),
  version: (run) =>
    run.args.some((word) => !word.startsWith('-')) ? followPackageScript(run, 'version', []) : run.unknown(),
  'exec|x': launches(NPX),
  dlx: launches(NPX, true),
  'view|info|show|v search outdated audit ping whoami create doctor': fetchesPackages,
  'link|ln global': installsTool,
  'config|c set'(run) {
    if (/^(get|list|ls)$/.test(run.args[0] ?? '')) run.unknown()
    else run.touch('write', setting(run, '--location') === 'project' ? '.npmrc' : run.home('.npmrc'))
  },
}

/** `yarn workspace api build` is `pnpm --filter api build`. */
const inWorkspace: Rule = (run) => {
  const [name = '', ...rest] = run.args
  run.name(name, rest[0])
  run.unknown()
  run.reading.add(asPartOf(run, () => run.start(['yarn', '--filter', name, ...rest])))
}

const inWorkspaces: Rule = (run) => {
  const words = new Flags('* --from= --include= --exclude= -j,--jobs=', run.args, true).operands
  run.unknown()
  run.reading.add(
    asPartOf(run, () => run.start(['yarn', '--recursive', ...(run.names.at(-1) === 'run' ? ['run'] : []), ...words])),
  )
}

/** `go run example.org/cmd/tool@latest` and `go tool NAME` run the program of that name. */
const goProgram: Rule = (run) => {
  const [target = '', ...args] = new Flags('* -tags= -ldflags= -mod= -C=', run.args, true).operands
  run.unknown()
  const name = basename(target.replace(/@.*/, '').replace(/\/v\d+$/, ''))
  run.reading.add(
    asPartOf(run, () => run.start([run.knows(name) && !target.startsWith('.') ? name : './program', ...args])),
  )
}

/** pnpm, yarn and bun run a script or a program by its name alone. */
function nodeManager(flags: FlagSpec, bare: Rule = opaque): CommandGroup {
  return {
    flags,
    commands: { ...nodeCommands, workspace: inWorkspace, workspaces: { commands: { 'foreach run': inWorkspaces } } },
    alone: alone(bare),
    otherwise: byRule((run) => {
      const name = run.names.at(-1) ?? ''
      if (hasPackageScript(run, name)) return followPackageScript(run, name, run.args)
      run.unknown()
      run.start([name, ...run.args])
    }),
  }
}

const pip: CommandGroup = {
  flags: '* --python= --cache-dir= --proxy= --log=',
  commands: { 'install download wheel sync compile': installs, uninstall: removes, 'index search': fetchesPackages },
  alone: alone(),
}

const PYTHON_RUN = '--with= --python= --project= --directory= --extra= --group= --from= --env-file= -n,--name='

export const packages: Table = {
  npm: { flags: NODE_FLAGS, commands: nodeCommands, alone: alone() },
  'pnpm bun': nodeManager(NODE_FLAGS.replace('-w,--workspace=', '')),
  yarn: nodeManager(NODE_FLAGS, installs),
  'npx bunx': launches(NPX),
  pnpx: launches(NPX, true),
  'pip|pip3': pip,
  uvx: launches(PYTHON_RUN, true),
  pipx: { commands: { run: launches(PYTHON_RUN, true), 'install upgrade uninstall inject': installsTool } },
  'uv poetry pdm pipenv hatch conda mamba micromamba': {
    flags: '* --directory,-C= --project=',
    commands: {
      pip,
      'install add sync lock update create': installs,
      run: launches(PYTHON_RUN),
      'tool self python': {
        commands: { run: launches(PYTHON_RUN, true), 'list dir find': opaque },
        otherwise: installsTool,
      },
    },
    alone: alone(),
  },
  cargo: {
    flags: '* -C= -Z= --config= --color=',
    commands: {
      'install uninstall': installsTool,
      'add fetch update search vendor': installs,
    },
    alone: alone(),
    // `cargo +nightly publish` picks a toolchain first.
    otherwise: (run) => (run.names[1]?.startsWith('+') ? run.start(['cargo', ...run.args]) : byRule()(run)),
  },
  go: {
    flags: '* -C=',
    commands: {
      'run tool': goProgram,
      get: installs,
      install: installsTool,
      mod: { commands: { 'download tidy vendor': installs } },
    },
  },
  gem: { commands: { 'install update uninstall': installsTool }, alone: alone() },
  'bundle composer': {
    commands: { 'install update add require': installs, exec: launches(''), 'run-script|run': namedTasks },
    alone: alone(installs),
  },
  dotnet: { commands: { 'restore add': installs } },
  rustup: { commands: { 'install update default toolchain target component self': installsTool } },
}

import { basename } from 'node:path'
import { isKnown, shown, UNKNOWN_INPUT, ZSH } from '@belay/shell-syntax'
import { type FlagSpec, Flags } from '../flags.ts'
import { opaque, type Rule, type Table } from '../program.ts'
import { followScript } from '../rules/follow.ts'
import type { Run } from '../run.ts'
import { followPackageScript } from './package-scripts.ts'

const BELAY = /^belay(-agent)?(\.[cm]?[jt]s)?$/

export function asksForVersion({ args }: Run): boolean {
  return args.length === 1 && args[0] === '--version'
}

function runFile(run: Run, file: string, args: readonly string[]): void {
  run.name(file)
  run.read(file)
  // A script in /dev is the output of another command, as in `bash <(curl …)`.
  run.unknown(`it runs the script ${shown(file)}`, file.startsWith('/dev/'))
  // `node node_modules/prisma/build/index.js` is `prisma`.
  followScript(run, [
    /node_modules\/(?:@[^/]+\/)?([^.@/][^/]*)\//.exec(file)?.[1] ??
      (file.includes('/') || run.knows(file) ? file : `./${file}`),
    ...args,
  ])
}

const shell: Rule = (run) => {
  if (asksForVersion(run)) return
  const args = run.args.map((word) => word.replace(/^\+(?=[a-zA-Z]+$)/, '-'))
  const spec = '-abcefhilmnprstuvxBCEHPT -o= -O= --login --norc --noprofile --posix'
  const flags = run.accept(new Flags(spec, args, true))
  const [first, ...rest] = run.args.slice(args.length - flags.operands.length)
  if (flags.has('-n') && !run.args.some((word) => word.startsWith('+'))) return run.read(first ?? '-')
  const options = [...flags.values('-O'), ...(flags.has('-f') ? ['noglob'] : [])]
  const state = options.reduce(
    (from, option) => from.turn(option, true),
    run.state.child().turn(ZSH, run.names[0] === 'zsh'),
  )
  if (!/^(ba|da|a|z)?sh$/.test(run.names[0] ?? ''))
    run.unknown(`${run.names[0]} may read the command differently from bash`)
  // Even for `-c`, zsh first runs the user's `.zshenv`.
  else if (run.names[0] === 'zsh') run.unknown('zsh runs its start-up files')
  if (flags.has('-c')) run.shell(first ?? '', state.set('0', rest.slice(0, 1)).set('@', rest.slice(1)))
  else if (first !== undefined && first !== '-' && !flags.has('-s')) runFile(run, first, rest)
  else if (run.input === undefined) run.unknown()
  else run.shell(run.input, state)
}

/** `inline` are the flags that give code in place of a file. */
function interpreter(spec: FlagSpec, ...inline: string[]): Rule {
  return (run) => {
    if (asksForVersion(run) || (run.args.length === 1 && /^(node -v|python -V)$/.test(`${run.names} ${run.args}`)))
      return
    // What follows a module's name is the module's own.
    const cut = run.names[0] === 'python' ? run.args.indexOf('-m') : -1
    const flags = new Flags(`* ${spec}`, cut === -1 ? run.args : run.args.slice(0, cut), true)
    const [file, ...rest] = flags.operands
    if (cut !== -1 && file === undefined && !flags.has(...inline)) {
      const [module = '', ...args] = run.args.slice(cut + 1)
      run.name('-m', module)
      if (/^(pip|pipx|uv|poetry|pdm|pipenv|hatch)$/.test(module)) return void run.start([module, ...args])
      run.unknown()
      return followScript(run, [module.replace(/\.(cli|__main__|main|config)$/, ''), ...args])
    }
    if (flags.has('--run')) {
      run.name('--run', flags.value('--run'))
      followPackageScript(run, flags.value('--run') ?? '', flags.operands)
    } else if (flags.has(...inline)) {
      run.name(flags.given.find(({ name }) => inline.includes(name))?.name)
      run.unknown()
      for (const operand of flags.has('-n', '-p', '-i') && spec.includes('-i?') ? flags.operands : []) {
        run.read(operand)
        if (flags.has('-i')) run.touch('write', operand)
      }
    } else if (file !== undefined && file !== '-') {
      runFile(run, file, rest)
      if (BELAY.test(basename(file))) run.start(['belay', ...rest])
    } else if (run.input?.trim() === UNKNOWN_INPUT) run.unreadable('it runs whatever its input holds')
    else run.unknown()
  }
}

export const interpreters: Table = {
  'bash sh dash ash zsh ksh fish': shell,
  'python|python3|python2': interpreter('-c= -W= -X=', '-c'),
  'node|nodejs tsx ts-node': interpreter(
    '-e,--eval= -p,--print= -r,--require= --import= --loader= --env-file= -C,--conditions= --run= --test',
    '-e',
    '-p',
    '--test',
  ),
  deno: { commands: { task: (run) => followPackageScript(run, run.args[0] ?? '', run.args.slice(1)) } },
  'perl ruby': interpreter('-e= -E= -i? -I= -M= -r=', '-e', '-E'),
  php: interpreter('-r= -d=', '-r'),
  'belay|belay-agent|belay.js|belay.cjs': {
    flags: '* --workspace= --config= --session= --model= --sandbox=',
    commands: {
      budget(run) {
        const flags = '* --workspace= --config= --session= --model= --sandbox= --files= --dependencies= --lines='
        run.name(new Flags(flags, run.args).operands[0])
        run.unknown(undefined, !run.args.every(isKnown))
      },
      exec(run) {
        run.unknown()
        run.start(new Flags('* --workspace= --config= --session= --sandbox= --write=', run.args, true).operands)
      },
      call: (run) => run.unknown(undefined, run.args.includes('--yes') || !run.args.every(isKnown)),
    },
    otherwise: opaque,
  },
}

import { hole, isKnown, listItem, State } from '@belay/shell-syntax'
import type { FlagSpec } from '../flags.ts'
import { type Rule, risky, type Table } from '../program.ts'
import type { Run } from '../run.ts'

/** Runs the command that follows its own flags and `skipped` operands. */
function wraps(spec: FlagSpec, skipped = 0): Rule {
  return (run) => run.start(run.flags(spec, { leading: true, changes: true }).operands.slice(skipped))
}

/** A state in which nothing is known of any variable, the home folder included. */
function blank(run: Run): State {
  return State.initial(run.state.cwd, { HOME: hole('text', '~') })
}

const env: Rule = (run) => {
  const spec = '-i,--ignore-environment -0,--null -v -u,--unset= -C,--chdir= -S,--split-string='
  const flags = run.flags(spec, { leading: true, changes: true })
  run.enter(flags.value('-C'))
  const split = flags.value('-S')
  if (split !== undefined) return run.shell(`env ${split} "$@"`, run.state.child().set('@', flags.operands))
  const dash = flags.operands[0] === '-'
  const start = dash || flags.has('-i') ? blank(run) : run.state
  const state = flags.values('-u').reduce((from, name) => from.set(name, [], true), start)
  run.startWithVariables(flags.operands.slice(Number(dash)), state)
}

const sudo: Rule = (run) => {
  const flags = run.flags('* -u,--user= -g,--group= -h= -p,--prompt= -C= -D,--chdir= -R= -T= -U=', { leading: true })
  run.enter(flags.value('-D'))
  run.name(flags.operands.find((word) => !word.includes('=')))
  if (flags.operands.length === 0 || flags.has('-e', '-s', '-i')) run.unknown()
  run.startWithVariables(flags.operands, blank(run))
}

const xargs: Rule = (run) => {
  const flags = run.flags(
    `-0,--null -r,--no-run-if-empty -t,--verbose -xpo -a,--arg-file=read -d,--delimiter= -E= -I= -J= -i,--replace? -L=
     -l? -n,--max-args= -P,--max-procs= -s,--max-chars=`,
    { leading: true, changes: true },
  )
  const mark = flags.value('-I', '-J', '-i') ?? (flags.has('-i') ? '{}' : undefined)
  const item =
    listItem(flags.has('-a') ? undefined : run.input) ?? hole(mark ? 'text' : 'words', mark ?? 'what xargs reads')
  const argv = flags.operands.length > 0 ? flags.operands : ['echo']
  run.start(mark && isKnown(mark) ? argv.map((word) => word.replaceAll(mark, () => item)) : [...argv, item])
}

export const wrappers: Table = {
  env,
  xargs,
  'sudo doas pkexec run0': risky('privilege', 'runs a command as another user', sudo),
  'su runuser': risky('privilege', 'runs a command as another user', (run) => {
    const script = run.flags('* -c,--command=').value('-c')
    if (script === undefined) run.unknown()
    else run.shell(script, blank(run))
  }),
  'timeout gtimeout': wraps('-v,--verbose --foreground --preserve-status -k,--kill-after= -s,--signal=', 1),
  arch: wraps('-x86_64,-arm64,-arm64e,-i386 -arch='),
  nice: wraps('-# -n,--adjustment='),
  ionice: wraps('-t -c,--class= -n,--classdata='),
  taskset: wraps('-ac', 1),
  stdbuf: wraps('-i,--input= -o,--output= -e,--error='),
  setsid: wraps('-c,--ctty -f,--fork -w,--wait'),
  time: wraps('-pvlaq --verbose -f,--format= -o,--output=write'),
  caffeinate: wraps('-dimsu -t= -w='),
  'nohup busybox unbuffer chronic nocorrect noglob shx': wraps(''),
  'cross-env': (run) => run.startWithVariables(run.args),
  'strace ltrace': wraps('-cCfFqrtTvxy -e= -s= -o=write'),
  watch(run) {
    const flags = run.flags('-bcegtpw -x,--exec -d,--differences? -n,--interval=', { leading: true, changes: true })
    if (flags.has('-x')) run.start(flags.operands)
    else run.shell(flags.operands.join(' '))
  },
  flock(run) {
    const spec = '-sexnuoF --nonblock --shared --exclusive -w,--timeout= -E='
    const [lock = '', ...command] = run.flags(spec, { leading: true, changes: true }).operands
    if (command.length > 0 && !run.exists(lock)) run.touch('add', lock)
    if (command[0] === '-c' || command[0] === '--command') run.shell(command[1] ?? '')
    else run.start(command)
  },
  parallel: (run) => run.unreadable('it builds commands from its input'),
}

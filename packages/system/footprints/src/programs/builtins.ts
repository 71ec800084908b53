import { resolve } from 'node:path'
import { realPath } from '@belay/paths'
import {
  absolute,
  either,
  hasHole,
  hole,
  isKnown,
  isOpen,
  listItem,
  mapStates,
  type State,
  shown,
} from '@belay/shell-syntax'
import { Flags } from '../flags.ts'
import { harmless, type Rule, type Table } from '../program.ts'
import type { Run } from '../run.ts'

const SET_OPTIONS: Record<string, string> = { e: 'errexit', f: 'noglob', a: 'allexport', P: 'physical' }

function store(run: Run, state: State, name: string, values?: readonly string[], exported = false): State {
  if (/^\w+$/.test(name)) return values ? state.set(name, values, exported) : state.forget(name)
  run.unknown(`it sets ${shown(name)}, which may be any variable`, /\$\(|`/.test(name))
  return state.forgetVariables()
}

function changeFolder(run: Run, word: string | undefined, physical = false): void {
  const { state, disk } = run
  const searched = Boolean(state.value('CDPATH')) && !/^(\/|\.\.?(\/|$))/.test(word ?? '')
  const full = word === undefined || searched ? hole('text', '$PWD') : absolute(state.cwd, word)
  const arrive = (cwd: string): State => state.set('OLDPWD', [state.cwd]).at(cwd)
  if (!isKnown(full)) {
    run.outcome = { ok: [arrive(full)], failed: [state] }
    return
  }
  // Bash resolves `cd link/..` textually, and follows the link only if the textual path does not exist.
  const logical = physical || state.has('physical') ? [] : [resolve(full)]
  const certain = (path: string): boolean => disk.isFolder(path) && !disk.mayBeGone(path)
  const real = logical.some(certain) || (logical[0] && !full.includes('..')) ? [] : disk.resolve(full, true)
  const folders = [...logical, ...real.map((path) => realPath(path))]
  const sure = folders.every(certain) && (!full.includes('..') || certain(full)) && run.args.length <= 2
  run.outcome = { ok: folders.map(arrive), failed: sure ? [] : [state] }
}

const cd: Rule = (run) => {
  const flags = new Flags('-LPe', run.args)
  const [word = run.state.value('HOME'), extra] = flags.operands
  changeFolder(run, word === '-' ? run.state.value('OLDPWD') : word, flags.has('-P'))
  if (extra !== undefined || flags.strange.length > 0) run.outcome = { ...run.outcome, failed: [run.state] }
}

const pushd: Rule = (run) => {
  const { state } = run
  const [word] = run.args
  const plain = run.args.length === 1 && !/^[-+]/.test(word ?? '')
  changeFolder(run, plain ? word : undefined)
  const stack = plain ? [state.cwd, ...(state.values('DIRSTACK') ?? [])] : []
  run.outcome = { ...run.outcome, ok: run.outcome.ok.map((after) => after.set('DIRSTACK', stack)) }
}

const popd: Rule = (run) => {
  const [top, ...stack] = run.args.length === 0 ? (run.state.values('DIRSTACK') ?? []) : []
  changeFolder(run, top)
  run.outcome = mapStates(run.outcome, (after) => after.set('DIRSTACK', stack))
}

const declare: Rule = (run) => {
  const flags = new Flags('*', run.args)
  const [builtin] = run.names
  const exported = builtin === 'export' || flags.has('-x')
  const scoped = builtin !== 'export' && builtin !== 'readonly' && !flags.has('-g')
  const frame = scoped ? run.reading.jumps.findLast(({ kind }) => kind === 'function') : undefined
  if (flags.has('-f', '-F')) {
    run.outcome = either(run.state.turn('export -f', exported || run.state.has('export -f')))
    return
  }
  if (flags.has('-n', '-i', '-l', '-u')) run.unreadable('it changes what later assignments to a variable mean')
  let { state } = run
  for (const operand of flags.operands) {
    const [, name = '', value] = /^([^=]*)(?:=(.*))?$/s.exec(operand) ?? []
    frame?.locals.push(name)
    const kept = frame ? [] : (state.values(name) ?? [hole('text', `$${name}`)])
    state = store(run, state, name, value === undefined ? kept : [value], exported)
  }
  run.outcome = either(state)
}

const set: Rule = (run) => {
  let { state } = run
  const args = [...run.args]
  while (/^[-+][a-zA-Z]/.test(args[0] ?? '')) {
    const [sign, ...letters] = args.shift() ?? ''
    for (const letter of letters) {
      state = state.turn((letter === 'o' ? args.shift() : SET_OPTIONS[letter]) ?? letter, sign === '-')
    }
  }
  run.outcome = either(args.length > 0 ? state.set('@', args[0] === '--' ? args.slice(1) : args) : state)
}

function readsIntoVariables(spec: string, fallback: string): Rule {
  return (run) => {
    const flags = run.flags(spec)
    const names = [fallback, ...flags.values('-a'), ...flags.operands]
    const single = fallback === 'REPLY' && !flags.has('-a')
    const wholeLine = single && flags.operands.length === 1 && !flags.has('-n', '-N', '-u') && !flags.value('-d')
    const item = wholeLine ? listItem(run.input) : undefined
    const unknown = (name: string): string[] => [item ?? hole(single ? 'text' : 'words', `$${name}`)]
    run.outcome = either(names.reduce((state, name) => store(run, state, name, unknown(name)), run.state))
  }
}

/** `exit` and `return` leave the innermost shell or function. `break N` may leave any enclosing loop. */
function jump(kind: 'loop' | 'function' | 'shell'): Rule {
  return (run) => {
    const frames = run.reading.jumps.filter((frame) => frame.kind === kind)
    for (const frame of kind === 'loop' ? frames : frames.slice(-1)) frame.states.push(run.state)
    if (frames.length > 0) run.outcome = either()
  }
}

const kill: Rule = (run) => {
  const [first = '', second] = run.args
  if (/^-[lL0]$/.test(first) || (first === '-s' && second === '0')) return
  const targets = run.args.slice(/^-[sn]$/.test(first) ? 2 : Number(first.startsWith('-')))
  const own = (word: string): boolean =>
    word === '--' || word.startsWith('%') || (hasHole(word, 'job') && /^-?\0\w+\0$/.test(word))
  if (!targets.every(own)) run.risk('process', 'signals a process that this command did not start')
}

export const builtins: Table = {
  ': true false wait disown umask ulimit times type help dirs bg fg caller': harmless,
  cd,
  pushd,
  popd,
  set,
  kill,
  'export declare typeset local readonly': declare,
  read: readsIntoVariables('-ers -a= -d= -i= -n= -N= -p= -t= -u=', 'REPLY'),
  'mapfile readarray': readsIntoVariables('-t -d= -n= -O= -s= -u=', 'MAPFILE'),
  'break continue': jump('loop'),
  return: jump('function'),
  exit: jump('shell'),
  pwd: (run) => run.prints(run.args.length === 0 ? `${run.state.cwd}\n` : undefined),
  jobs: (run) => run.flags('-lnprs').has('-p') && run.prints(hole('job', '$(jobs -p)')),
  hash: (run) => run.flags('-lrtd', { changes: true }),
  getopts(run) {
    run.outcome = either(store(run, run.state.forget('OPTARG'), run.args[1] ?? 'OPTARG'))
  },
  echo(run) {
    const text = run.args.join(' ')
    if (!/^-|\\/.test(text)) run.prints(`${text}\n`)
  },
  printf(run) {
    const name = new Flags('-v=', run.args, true).value('-v')
    if (name !== undefined) run.outcome = either(store(run, run.state, name))
  },
  'test ['(run) {
    if (run.args.includes('-v') && run.args.some((word) => /\$\(|`/.test(word))) run.unreadable('it tests a subscript')
  },
  let(run) {
    run.outcome = run.evaluate(`((${run.args.join(',')}))`)
  },
  unset(run) {
    const flags = new Flags('-fvn', run.args)
    const unset = (state: State, name: string): State =>
      flags.has('-f') ? state.define(name, undefined) : store(run, state.define(name, undefined), name, [])
    run.outcome = either(flags.operands.reduce(unset, run.state))
  },
  shift(run) {
    const [count = '1'] = run.args
    const values = run.state.values('@')
    const sure = values?.every((value) => !hasHole(value, 'words')) && Number(count) <= values.length
    run.outcome = either(values && sure ? run.state.set('@', values.slice(Number(count))) : run.state.forget('@'))
  },
  shopt(run) {
    const flags = run.flags('-supqo')
    if (flags.operands.some((option) => /lastpipe|cdable_vars/.test(option))) run.unreadable('it changes how bash runs')
    if (!flags.has('-s', '-u')) return
    run.outcome = either(flags.operands.reduce((state, option) => state.turn(option, flags.has('-s')), run.state))
  },
  alias(run) {
    if (run.args.some((word) => word.includes('=') || isOpen(word))) run.unreadable('it redefines a command')
  },
  eval(run) {
    run.outcome = run.evaluate(run.args.join(' '))
  },
  trap(run) {
    const [script, signal] = new Flags('-lp', run.args, true).operands
    if (script === undefined || script === '-' || signal === undefined) return
    run.reading.traps.push(script)
    run.shell(script, run.state)
  },
  'source|.'(run) {
    const [file = ''] = run.args
    run.name(file)
    run.read(file)
    run.unknown(`it runs the commands in ${shown(file)}`, file.startsWith('/dev/'))
    run.outcome = either(run.state.forgetVariables())
  },
  'command builtin'(run) {
    const flags = run.flags('-pvV', { leading: true })
    if (!flags.has('-v', '-V')) run.outcome = run.start(flags.operands)
  },
  exec: (run) => run.start(run.flags('-cl -a=', { leading: true }).operands),
}

import { resolve } from 'node:path'
import type { Effect, ExecEffect, NetworkEffect, Risk } from '@belay/hooks'
import { isWithin, realPath } from '@belay/paths'
import type { Disk, Input, Reading } from '@belay/shell-syntax'
import {
  type Access,
  absolute,
  type Extent,
  either,
  hasHole,
  isDevice,
  isEntry,
  isKnown,
  isOpen,
  locate,
  type Outcome,
  type State,
  shown,
  touch,
} from '@belay/shell-syntax'
import { type FlagSpec, Flags } from './flags.ts'
import type { RuleBook, RuleSource } from './rules/rule-book.ts'

/** How many arguments of an unknown program are looked at for paths. */
const MAX_PLACES = 50

const ADDRESS = /^(?:([a-z][\w+.-]*):\/\/)?(?:[^/]*@)?(\[[\da-f:]+\]|[^/:?#]+)(?::([^/?#]*))?/i

/** A command with its subcommands and their leading flags taken off. */
export interface Invocation {
  /** The program and its subcommands, each by its main name. */
  names: string[]
  /** The flags before each subcommand. */
  globals: Flags[]
  args: string[]
}

/** What all the programs of one command share. */
export interface Knowledge {
  rules: RuleBook
  /** Whether Belay knows what a program does, by a rule or in code. */
  knows(program: string): boolean
  /** If it is given, unknown effects say where they may happen. */
  workspace?: string
  /** Is told which rule decided a command. */
  onRule?(exec: ExecEffect, rule: RuleSource): void
}

/** One run of a program. A rule reads its arguments here, and says what it would do. */
export class Run {
  readonly args: string[]
  readonly names: readonly string[]
  readonly globals: readonly Flags[]
  readonly disk: Disk
  /** Only a builtin can leave the shell in another state. */
  outcome: Outcome
  private readonly exec: ExecEffect
  private readonly effects: Effect[]
  /** The program with its subcommand. */
  action = ''

  constructor(
    readonly reading: Reading,
    private readonly knowledge: Knowledge,
    readonly argv: readonly string[],
    invocation: Invocation,
    public state: State,
    readonly input: Input,
  ) {
    this.args = invocation.args
    this.names = invocation.names
    this.globals = invocation.globals
    this.disk = reading.disk
    this.outcome = either(state)
    this.exec = { kind: 'exec', argv: argv.map(shown) }
    this.effects = [this.exec]
    this.name(...invocation.names)
    reading.budget.spend(argv.length / 4)
    reading.add(this.effects)
  }

  get rules(): RuleBook {
    return this.knowledge.rules
  }

  /** Whether it asks already, whatever contains it and whatever undo records. */
  get isRisky(): boolean {
    const { risk } = this.exec
    return risk !== undefined && !risk.local && !risk.presumed
  }

  knows(program: string): boolean {
    return this.knowledge.knows(program)
  }

  decidedBy({ name, file }: RuleSource): void {
    this.knowledge.onRule?.(this.exec, { name, file })
  }

  rename(...words: string[]): void {
    this.action = ''
    this.name(...words)
  }

  /** Adds words to the action, such as the name of a script. */
  name(...words: (string | undefined)[]): void {
    this.action = shown([this.action, ...words].filter(Boolean).join(' '))
    if (this.action !== this.exec.argv[0]) this.exec.action = this.action
    for (const effect of this.effects) if (effect.kind !== 'exec' && 'action' in effect) effect.action = this.action
  }

  /** Reads the arguments, and notes the paths that flags name. `changes` says that a misread flag could do harm. */
  flags(spec: FlagSpec, { leading = false, changes = false } = {}): Flags {
    return this.accept(new Flags(spec, this.args, leading), changes)
  }

  accept(flags: Flags, changes = false): Flags {
    const [strange] = flags.strange
    const asksForHelp = this.args.length === 1 && (strange === '--help' || strange === '--version')
    if (strange !== undefined && !asksForHelp) {
      const doubt = isKnown(strange) ? 'is not a flag that Belay knows' : 'is not known until the command runs'
      this.unknown(`${shown(strange)} ${doubt}`, changes, true)
    }
    for (const { role, value } of flags.given) {
      if (value === undefined || value === '-') continue
      if (role === 'read' || role === 'search' || role === 'write') this.touch(role, value)
    }
    return flags
  }

  /** Moves the program, but not the shell, to another folder. */
  enter(folder: string | undefined): void {
    if (folder) this.state = this.state.at(absolute(this.state.cwd, folder))
  }

  /** The paths that a word may name, with a last link left alone. None if it cannot be told. */
  paths(word: string, follow = false): string[] {
    const place = locate(this.state, absolute(this.state.cwd, word))
    return place && !place.within ? this.disk.resolve(place.path, follow) : []
  }

  isFolder(word: string): boolean {
    return this.paths(word, true).some((path) => this.disk.isFolder(path))
  }

  exists(word: string): boolean {
    return this.paths(word).some((path) => this.disk.entry(path))
  }

  /** A folder that holds all of `words`: the only one, or else the current one if it does. */
  around(words: readonly string[]): string | undefined {
    if (words.length <= 1) return words[0] ?? '.'
    const [here] = this.paths('.', true)
    const inside = (word: string): boolean => {
      const paths = this.paths(word, true)
      return here !== undefined && paths.length > 0 && paths.every((path) => isWithin(realPath(here), realPath(path)))
    }
    return words.every((word) => inside(word) && !word.includes('.git')) ? '.' : undefined
  }

  /** The text of a small file that the command has not changed before this point, or else nothing. */
  text(word: string): string {
    const [path, other] = this.paths(word, true)
    return path && !other && !this.disk.wasWritten(path) ? this.disk.text(path) : ''
  }

  home(path: string): string {
    return `${this.state.value('HOME')}/${path}`
  }

  touch(access: Access, word: string, extent?: Extent): void {
    for (const effect of touch(this.reading, this.state, access, word, extent)) {
      if (effect.kind === 'write' && isDevice(effect.path)) this.risk('device', `writes to the device ${effect.path}`)
      this.effects.push(effect.kind === 'unknown' ? { ...effect, action: this.action } : effect)
    }
  }

  /** Reads files. `-` is the input, and a folder is searched. */
  read(...words: string[]): void {
    for (const word of words) if (word !== '-') this.touch(this.isFolder(word) ? 'search' : 'read', word)
  }

  /** Puts a new file in the place of an old one, so a link there is replaced, not followed. */
  replace(word: string): void {
    const paths = this.paths(word)
    const link = paths.length === 1 && paths.every((path) => this.disk.entry(path)?.isSymbolicLink() || isDevice(path))
    this.touch(link ? 'delete' : 'write', word)
  }

  /** `address` is a URL, or a host with perhaps a user and a port. */
  network(address?: string, via?: NetworkEffect['via'], usualPort?: number): void {
    const [, scheme, host, typed] = ADDRESS.exec(address ?? '') ?? []
    const port =
      typed === undefined
        ? (usualPort ?? (scheme === 'http' ? 80 : scheme === 'https' ? 443 : undefined))
        : Number(typed) || usualPort
    const isNamed = host && isKnown(host) && (typed === undefined || isKnown(typed) || via !== 'proxy')
    this.effects.push({
      kind: 'network',
      ...(isNamed && { host, ...(port && { port }) }),
      ...(via && { via }),
      action: this.action,
    })
  }

  /** It names no server, and so most likely takes the one on this port of this machine. */
  usualServer(port: number): void {
    this.effects.push({ kind: 'network', port, via: 'direct', action: this.action })
  }

  unknown(
    reason = `what ${this.action} does cannot be told from the command`,
    destructive = false,
    aboutFlag = false,
  ): void {
    this.disk.noteUnknown()
    const places = this.placesOutside()
    this.effects.push({
      kind: 'unknown',
      reason,
      action: this.action,
      ...(places.length > 0 && { places }),
      ...(destructive && { destructive, ...(aboutFlag && { aboutFlag }) }),
    })
  }

  /** Its folder, and what its arguments name, as far as those lie outside the workspace. */
  private placesOutside(): string[] {
    const { workspace } = this.knowledge
    if (workspace === undefined) return []
    const named = this.argv
      .slice(1, MAX_PLACES)
      .map((word) => word.replace(/^-[\w-]+=|^-C/, ''))
      .filter((word) => /^(\/|\.\.)\S*$/.test(word))
    const paths = ['.', ...named]
      .map((word) => absolute(this.state.cwd, word))
      .filter(isKnown)
      .map((path) => resolve(path))
    return [...new Set(paths)].filter((path) => !isWithin(workspace, path))
  }

  /** It is a known client of a service. What it keeps on disk is unknown, but it runs nothing of the project's. */
  isClient(): void {
    this.unknown()
    Object.assign(this.effects.at(-1) ?? {}, { client: true })
  }

  unreadable(reason: string): void {
    this.unknown(reason, true)
  }

  risk(kind: Risk['kind'], reason: string): void {
    if (!this.isRisky) this.exec.risk = { kind, reason: shown(reason) }
  }

  /** Nothing is known of the program, but `word` suggests that it destroys something. */
  presume(word: string): void {
    this.exec.risk ??= {
      kind: 'other',
      reason: `may destroy or publish something, to judge by "${word}"`,
      presumed: true,
    }
    this.decidedBy({ name: 'destructive verb', file: 'src/rules/verbs.ts' })
  }

  /** It is known to change nothing on the servers that it reaches. */
  onlyReads(): void {
    this.exec.reads = true
  }

  /** Loses history only by moving the repository's own refs or stashes. */
  movesRefs(reason: string): void {
    this.exec.risk ??= { kind: 'history', reason, local: true }
  }

  prints(text: string | undefined): void {
    this.outcome = { ...this.outcome, printed: text }
  }

  /** Runs another program. */
  start(argv: readonly string[], state = this.state): Outcome {
    return argv.length > 0 ? this.reading.walk.program(this.reading, argv, state, this.input) : either(state)
  }

  /** Runs `NAME=value… command`. */
  startWithVariables(words: readonly string[], state = this.state): void {
    const [word = '', ...rest] = words
    const [, name, value = ''] = /^([^=\0]+)=(.*)$/s.exec(word) ?? []
    if (name && !hasHole(word, 'words')) this.startWithVariables(rest, state.set(name, [value], true))
    else this.start(words, state)
  }

  /** The effects of what `work` runs, which are not added to the footprint. */
  foresee(work: () => void): Effect[] {
    return this.reading.apart(work).flat()
  }

  /** Runs shell text in this shell. */
  evaluate(script: string, state = this.state): Outcome {
    if (isOpen(script) || isEntry(script)) {
      this.unreadable(`it runs ${shown(script).slice(0, 200).trim()} as commands, which are not known until then`)
    }
    return this.reading.walk.source(this.reading, script, state, script === this.input ? undefined : this.input)
  }

  /** Runs shell text in a new shell. */
  shell(script: string, state = this.state.child()): void {
    this.reading.subshell(() => this.evaluate(script, state))
  }
}

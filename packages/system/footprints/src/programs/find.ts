import { posix } from 'node:path'
import { hasHole, hole, isKnown, isOpen, matcher, recast, shown } from '@belay/shell-syntax'
import type { Rule, Table } from '../program.ts'
import type { Run } from '../run.ts'

const SWITCH =
  /^(-(print0?|ls|prune|quit|true|false|empty|depth|d|xdev|mount|daystart|noleaf|readable|writable|executable|nouser|nogroup|a|and|o|or|not)|[!(),])$/
const TAKES_VALUE =
  /^-(i?(name|path|wholename|regex|lname)|x?type|m(ax|in)depth|[acm](time|min)|[ac]?newer\w{0,2}|size|perm|user|group|[ug]id|links|inum|samefile|regextype|printf|fstype)$/

/** The kinds of name that a `.git` folder holds. A pattern that matches none of them leaves it alone. */
const GIT_NAMES = `.git HEAD ORIG_HEAD config index packed-refs objects refs heads tags logs hooks info pack main master
  stash pack-0a.pack pack-0a.idx 0a 0a1b2c3d4e5f60718293a4b5c6d7e8f9012345`.split(/\s+/)

/** The `-name` patterns of which a file must match one to pass `tests`. Undefined if any name can pass. */
function requiredNames(tests: readonly string[]): string[] | undefined {
  let at = 0
  const alternatives = (): string[] | undefined => {
    const branches: (string[] | undefined)[] = [undefined]
    for (let negated = false; at < tests.length && tests[at] !== ')'; ) {
      const word = tests[at++] ?? ''
      const value = TAKES_VALUE.test(word) ? tests[at++] : undefined
      const names = word === '(' ? alternatives() : /^-i?name$/.test(word) && value ? [value] : undefined
      if (/^(-o|-or|,)$/.test(word)) branches.push(undefined)
      else if (!negated) branches[branches.length - 1] ??= names
      negated = word === '!' || word === '-not'
    }
    at++
    return branches.every((names) => names !== undefined) ? branches.flat() : undefined
  }
  return alternatives()
}

/** Whether the tests are like `-type f -not -path '*.git*'`, which spares the root and its `.git`. */
function excludesGit(root: string, tests: readonly string[]): boolean {
  const text = ` ${tests.join(' ')} `
  if (/ (-o|-or|,|\() /.test(text) || !/(?<!!|-not) -type f /.test(text)) return false
  const excluded = [...text.matchAll(/ (?:!|-not) -path (\S+\*)(?= )/g)].map(([, pattern = '']) => pattern)
  return excluded.some((pattern) => matcher(pattern)(`${root}/.git/`))
}

/** Words that represent find's matches: `root` itself, unless the tests exclude both it and its `.git`. */
function found(run: Run, root: string, tests: readonly string[]): string[] {
  // `X -prune -o Y` passes on only what Y matches.
  const pruned = tests.findLastIndex((word, index) => word === '-prune' && /^-or?$/.test(tests[index + 1] ?? ''))
  const names = requiredNames(pruned === -1 ? tests : tests.slice(pruned + 2))
  const whole = [posix.basename(root), ...GIT_NAMES]
  const reachesAll = (name: string): boolean =>
    !isKnown(name) || whole.some((other) => matcher(name.toLowerCase())(other.toLowerCase()))
  if (run.exists(root) && !run.isFolder(root)) return [root]
  const some = names && !names.some(reachesAll) ? names : excludesGit(root, tests) && ['*']
  return some ? some.map((name) => `${root.replace(/\/$/, '')}/${hole('entry', name)}`) : [root]
}

const find: Rule = (run) => {
  const args = [...run.args]
  let follows = false
  while (/^-[HLPEsx]$/.test(args[0] ?? '')) follows = /[HL]/.test(args.shift() ?? '') || follows
  const split = args.findIndex((word) => /^[-(!]/.test(word))
  const given = args.splice(0, split === -1 ? args.length : split)
  const roots = given.length > 0 ? given : ['.']
  for (const root of roots) run.touch('search', root)
  const tests: string[] = []
  const matches = (): string[] => {
    run.reading.budget.spend(tests.length)
    // Links may lead anywhere.
    return follows ? [hole('text', '{}')] : roots.flatMap((root) => found(run, root, tests))
  }
  let plain = true
  for (let word = args.shift(); word !== undefined; word = args.shift()) {
    if (TAKES_VALUE.test(word)) tests.push(word, args.shift() ?? '')
    else if (SWITCH.test(word)) tests.push(word)
    else if (word === '-follow') follows = true
    else if (word === '-delete') for (const match of matches()) run.touch('delete', match)
    else if (/^-f(print0?|ls|printf)$/.test(word)) {
      run.touch('write', args.splice(0, word === '-fprintf' ? 2 : 1)[0] ?? '')
    } else if (/^-(exec|ok)(dir)?$/.test(word)) {
      const end = args.findIndex((arg, index) => arg === ';' || (arg === '+' && args[index - 1] === '{}'))
      const command = args.splice(0, end === -1 ? args.length : end + 1).slice(0, end === -1 ? undefined : -1)
      for (const match of matches()) execute(run, command, match, word.endsWith('dir'))
    } else run.unknown(`${shown(word)} is not a test that Belay knows`, isOpen(word))
    if (/^-(printf|ls|exec|ok)/.test(word)) plain = false
  }
  if (tests.some((word) => hasHole(word, 'words'))) run.unknown('its tests are not known until the command runs')
  const root = plain && !follows && run.around(roots)
  const named = roots.length > 1 && roots.some((one) => found(run, one, tests).includes(one))
  if (root) run.prints(listing(run, root, named ? [] : tests))
}

/** A word that represents each line of find's output. */
function listing(run: Run, root: string, tests: readonly string[]): string {
  // The tests do not filter a -print that comes before them, or a pruned folder when there is no -print.
  const print = tests.findIndex((word) => word.startsWith('-print'))
  const tested = print === -1 ? !tests.includes('-prune') : print === tests.length - 1
  const [first = root, ...others] = found(run, root, tested ? tests : [])
  if (first !== root) return others.length === 0 ? recast(first, 'entry', 'listed') : `${root}/${hole('listed', '*')}`
  return run.exists(root) && !run.isFolder(root)
    ? root
    : `${root}/${hole('anything', requiredNames(tests)?.[0] ?? '*')}`
}

function execute(run: Run, command: string[], match: string, inFolder: boolean): void {
  const path = inFolder ? posix.join(match.startsWith('/') ? '/' : run.state.cwd, match) : match
  // Text that is added to a match, as in `{}.bak`, names something beside or below it.
  const extended = isKnown(match) && run.isFolder(match) ? `${path}/${hole('entry', '*')}` : path
  const argv = command.map((word) => (word === '{}' ? path : word.replaceAll('{}', () => extended)))
  run.start(argv, inFolder ? run.state.at(hole('text', 'each folder')) : run.state)
}

const fd: Rule = (run) => {
  const at = run.args.findIndex((word) => /^(-[xX]|--exec(-batch)?)$/.test(word))
  const command = at === -1 ? [] : run.args.splice(at).slice(1)
  const flags = run.flags(
    `-HIsigFaLp0u1 --hidden --no-ignore --glob --absolute-path --full-path --color= -t,--type= -e,--extension=
     -E,--exclude= -d,--max-depth= -S,--size= --changed-within=`,
  )
  for (const root of flags.operands.length > 1 ? flags.operands.slice(1) : ['.']) run.touch('search', root)
  const match = hole('text', '{}')
  if (command.length > 0) run.start([...command.map((word) => word.replace(/\{[/.]*\}/g, match)), match])
}

export const finders: Table = { find, 'fd|fdfind': fd }

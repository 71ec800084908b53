import { posix } from 'node:path'
import { type HoleKind, hole, isKnown, isOpen, listItem } from '@belay/shell-syntax'
import type { FlagSpec, Flags } from '../flags.ts'
import { each, harmless, type Rule, type Table } from '../program.ts'

/** The first operand is a pattern or a program, unless one of the flags `instead` gave it. */
function filters(spec: FlagSpec, instead: string[], recursive?: string[], lists?: Lister): Rule {
  return (run) => {
    const flags = run.flags(spec)
    const files = flags.operands.slice(flags.has(...instead) ? 0 : 1)
    run.read(...files)
    if (files.length === 0 && (recursive ? flags.has(...recursive) : run.input === undefined)) run.touch('search', '.')
    const listed = flags.strange.length === 0 && files.every((file) => run.isFolder(file)) && lists?.(flags)
    const folder = listed && run.around(files)
    if (folder) run.prints(`${folder.replace(/\/$/, '')}/${listed}`)
  }
}

/** If these flags make the program list file names, returns the hole that represents each line. */
type Lister = (flags: Flags) => string | undefined

function fileNameHole(kind: HoleKind, globs: string[]): string {
  const [glob = ''] = globs
  return hole(kind, globs.length === 1 && /^[\w*.-]+$/.test(glob) ? glob : '*')
}

const grepLists: Lister = (flags) => {
  if (!flags.has('-r') || !flags.has('-l', '-L', '--files-with-matches', '--files-without-match')) return undefined
  const globs = flags.values('--include')
  const excludesGit =
    flags.values('--exclude-dir').includes('.git') ||
    (globs.length > 0 && globs.every((glob) => /^\*\.(?!pack|idx)\w+$/.test(glob)))
  return fileNameHole(excludesGit ? 'listed' : 'anything', globs)
}

const ripgrepLists: Lister = (flags) => {
  if (!flags.has('-l', '--files', '--files-with-matches') || flags.has('-L', '--follow')) return undefined
  const globs = flags.values('-g', '--iglob').filter((glob) => !glob.startsWith('!'))
  if (flags.has('-u', '-.', '--hidden')) return fileNameHole('anything', globs)
  // A `--glob` makes ripgrep search ignored files too.
  return fileNameHole(globs.length > 0 || flags.has('--no-ignore', '--no-ignore-vcs') ? 'listed' : 'unignored', globs)
}

/** `program [input [output]]` */
function converts(spec: FlagSpec): Rule {
  return (run) => {
    const [input = '-', ...outputs] = run.flags(spec).operands
    run.read(input)
    for (const output of outputs) if (output !== '-') run.touch('write', output)
  }
}

/** Marks a program as passing a file list through, if it has only `plain` flags and exactly `operands` operands. */
function filtersFileList(rule: Rule, plain: RegExp, operands = 0): Rule {
  return (run) => {
    rule(run)
    const others = run.args.filter((word) => !plain.test(word))
    const picks = others.length === operands && others.every((word) => isKnown(word) && !word.startsWith('-'))
    if (picks && listItem(run.input)) run.prints(run.input)
  }
}

function printsNumber(rule: Rule): Rule {
  return (run) => {
    rule(run)
    const plain = run.args.every(
      (word) => isKnown(word) && /^(-\w+|\d+|\+[%\w:.-]+)$/.test(word) && !/%[Dxc]/.test(word),
    )
    if (plain) run.prints(hole('number', `$(${[...run.names, ...run.args].join(' ')})`))
  }
}

function printsPart(part: (path: string, suffix?: string) => string): Rule {
  return (run) => {
    const [path = '-', suffix] = run.args
    if (run.args.length <= 2 && run.args.every(isKnown) && !path.startsWith('-')) run.prints(`${part(path, suffix)}\n`)
  }
}

const CONTEXT = '-# -A,--after-context= -B,--before-context= -C,--context= -m,--max-count= -e,--regexp= -f,--file=read'

const GREP = `${CONTEXT} -EFGPiyvwxclLoqsbHhnTZzaIUu -r,-R,--recursive,--dereference-recursive -d,--directories= -D=
  --color,--colour? --include= --exclude= --exclude-dir= --exclude-from=read --binary-files= --label= --extended-regexp
  --fixed-strings --perl-regexp --ignore-case --invert-match --word-regexp --line-regexp --count --files-with-matches
  --files-without-match --only-matching --quiet --silent --no-messages --with-filename --no-filename --line-number
  --null --null-data --text --line-buffered --byte-offset --version --help`

const RIPGREP = `${CONTEXT} -abcFHhIiLlNnoPpqSsUuVvwx. -g,--glob= --iglob= -t,--type= -T,--type-not= --type-add=
  -r,--replace= -E,--encoding= -j,--threads= -M,--max-columns= -d,--max-depth= --max-filesize= --sort= --sortr= --color=
  --colors= --ignore-file=read --files --type-list --hidden --no-ignore --no-ignore-vcs --follow --json --vimgrep --count
  --count-matches --files-with-matches --files-without-match --fixed-strings --ignore-case --smart-case --case-sensitive
  --line-number --no-line-number --heading --no-heading --with-filename --no-filename --only-matching --invert-match
  --word-regexp --multiline --multiline-dotall --pcre2 --column --quiet --stats --trim --text --null --no-messages
  --pretty --passthru --no-config --version --help`

const jq: Rule = (run) => {
  // These flags take two values.
  for (let at = run.args.length - 1; at >= 0; at--) {
    if (/^--(arg|argjson)$/.test(run.args[at] ?? '')) run.args.splice(at, 3)
    else if (/^--(slurpfile|rawfile)$/.test(run.args[at] ?? '')) run.read(...run.args.splice(at, 3).slice(2))
  }
  filters('* -f,--from-file=read --indent= -L=', ['-f'], [])(run)
}

/** Programs that change nothing, except through the flags that are marked here. */
export const readers: Table = {
  [`sleep yes tr expr uname whoami id groups which whereis printenv uptime free ps pgrep pidof tty locale
    cal factor clear tput getconf lscpu lsblk lsof netstat who w sw_vers sync man tldr apropos whatis pbpaste mdfind vm_stat`]:
    harmless,
  'seq nproc': printsNumber(harmless),
  basename: printsPart(posix.basename),
  dirname: printsPart(posix.dirname),
  date: printsNumber((run) => {
    const flags = run.flags(
      '-uRjn --utc -I,--iso-8601? --rfc-3339= -d,--date= -r,--reference= -f,--file=read -v= -s,--set=',
    )
    const sets = flags.has('-s') || (!flags.has('-j') && flags.operands.some((word) => /^\d/.test(word)))
    if (sets) run.risk('privilege', 'sets the clock')
  }),
  hostname(run) {
    if (run.flags('-sfdiIA').operands.length > 0) run.risk('privilege', 'renames the machine')
  },
  cat(run) {
    each('read', '*')(run)
    if (run.args.length === 0) run.prints(run.input)
  },
  'head tail': filtersFileList(
    each('read', '* -n,--lines= -c,--bytes= -s,--sleep-interval= --pid='),
    /^(-n|(-n?)?\d+)$/,
  ),
  wc: printsNumber(each('read', '-clmwL --bytes --chars --lines --words --max-line-length')),
  'tac rev comm cmp strings hexdump more zcat bzcat xzcat sum cksum md5 md5sum sha1sum sha256sum sha512sum shasum b2sum':
    each('read', '*'),
  'nl od fold fmt expand unexpand column': each('read', '* -w,--width= -A= -N= -j='),
  cut: each('read', '* -d,--delimiter= -f,--fields= -c,--characters= -b,--bytes='),
  paste: each('read', '* -d,--delimiters='),
  join: each('read', '* -t= -1= -2= -j= -a= -v= -o= -e='),
  less: each('read', '-NRSFXrin'),
  base64: each('read', '-dD --decode -w,--wrap= -i -o,--output=write'),
  diff: each(
    'read',
    '* -U= -C= -x,--exclude= -I= -L,--label= -W= -X,--exclude-from=read --from-file=read --to-file=read',
  ),
  file: each('search', '-bihLkszE --mime --mime-type --mime-encoding --brief'),
  iconv: each('read', '-cls -f,--from-code= -t,--to-code= -o,--output=write'),
  shuf: each('read', '-erz -n,--head-count= -i,--input-range= -o,--output=write'),
  sort: filtersFileList(
    each(
      'read',
      `-bdfgiMhnRrVcCmsuz -k,--key= -t,--field-separator= -S,--buffer-size= --parallel= -o,--output=write --reverse --unique
     --numeric-sort --human-numeric-sort --version-sort --general-numeric-sort --ignore-case --stable --check?`,
    ),
    /^-[urnV]+$/,
  ),
  uniq: converts(
    '-cdDiuz --count --repeated --unique --ignore-case -f,--skip-fields= -s,--skip-chars= -w,--check-chars=',
  ),
  xxd: converts('-abeEipru -c= -g= -l= -s= -o='),
  'grep egrep fgrep': filtersFileList(filters(GREP, ['-e', '-f'], ['-r', '-d'], grepLists), /^-[viEFwx]+$/, 1),
  rg: filters(RIPGREP, ['-e', '-f', '--files'], undefined, ripgrepLists),
  jq,
  yq(run) {
    const flags = run.flags('-rPCMjyYne -i,--inplace,--in-place -o,--output-format= -p,--input-format= -I,--indent=')
    const files = flags.operands.filter((word, index) => run.exists(word) || (index > 0 && isOpen(word)))
    run.read(...files)
    if (flags.has('-i')) for (const file of files) run.touch('write', file)
  },
  'ls dir': each('search', '* -I,--ignore= -w,--width=', '.'),
  du: each('search', '* -d,--max-depth= -B= -t= --exclude=', '.'),
  tree: each(
    'search',
    '-adfFhilpsugDCnqrtxJ --du --dirsfirst --noreport --gitignore --prune -L= -I= -P= -o=write',
    '.',
  ),
  stat: each('search', '* -c,--format= --printf='),
  'df readlink realpath': each('search', '*'),
}

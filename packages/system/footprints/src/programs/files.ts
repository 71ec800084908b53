import { posix } from 'node:path'
import { absolute, hole, isEntry, isKnown, isOpen, shown } from '@belay/shell-syntax'
import { Flags } from '../flags.ts'
import { each, type Rule, type Table } from '../program.ts'
import type { Run } from '../run.ts'
import { patchedNames } from './patches.ts'

const PLACING = '-t,--target-directory= -T,--no-target-directory -f,--force -i,--interactive -v,--verbose'

export interface Placement {
  source: string
  /** Where the source ends up. */
  target: string
  /** The alternative target, in case an earlier command creates or removes the destination folder. */
  otherwise?: string
}

/** Pairs each source of `cp`, `mv` or `ln` with its new name. */
export function placements(run: Run, flags: Flags, intoLinks = true): Placement[] {
  const sources = [...flags.operands]
  const destination = flags.value('-t') ?? sources.pop()
  if (destination === undefined) return []
  // A single unknown word may expand to both the sources and the destination.
  if (sources.length === 0) return isKnown(destination) ? [] : [{ source: destination, target: destination }]
  const link = !intoLinks && run.paths(destination).some((path) => run.disk.entry(path)?.isSymbolicLink())
  const into = !flags.has('-T') && (!link || destination.endsWith('/')) && run.isFolder(destination)
  return sources.map((source) => {
    const name = isOpen(source) || isEntry(source) ? hole('entry', '*') : posix.basename(source)
    const inside = `${destination}/${flags.has('--parents') ? source : name === '..' ? '.' : name}`
    if (!into) return { source, target: destination, otherwise: inside }
    const gone = run.paths(destination, true).some((path) => run.disk.mayBeGone(path) || !run.disk.isFolder(path))
    return { source, target: inside, otherwise: gone ? destination : undefined }
  })
}

/** Calls `record` with every path where the source may end up. */
function note(run: Run, { target, otherwise }: Placement, record: (path: string) => void): void {
  for (const word of otherwise ? [target, otherwise] : [target]) for (const path of run.paths(word)) record(path)
}

function noteCopy(run: Run, placement: Placement): void {
  for (const origin of run.paths(placement.source)) note(run, placement, (path) => run.disk.noteCopy(path, origin))
}

/** Copying what a folder holds changes only those names in the destination. */
export function copyContents(run: Run, source: string, target: string): void {
  run.touch('write', target, run.exists(`${source}/.git`) || !run.isFolder(target) ? {} : { partial: true })
}

const cp: Rule = (run) => {
  const flags = new Flags(
    `${PLACING} -acdHLnPpRruxX --archive --recursive --no-clobber --update? --preserve? --no-preserve= --parents
     --dereference --no-dereference --reflink? --sparse=`,
    run.args,
  )
  // Whatever the sources turn out to be, only the destination is written.
  const isSource = (word: string): boolean => flags.operands.slice(0, -1).includes(word)
  run.accept(flags, !flags.strange.every(isSource) || !isKnown(flags.operands.at(-1) ?? ''))
  for (const placement of placements(run, flags)) {
    const { source, target } = placement
    run.read(source)
    if (target.endsWith('/.') || flags.has('-T')) copyContents(run, source, target)
    else run.touch('write', target)
    // A copy of a link takes the place of a link that was there.
    if (run.paths(source).some((path) => run.disk.entry(path)?.isSymbolicLink())) run.replace(target)
    noteCopy(run, placement)
  }
}

const mv: Rule = (run) => {
  for (const placement of placements(run, run.flags(`${PLACING} -hnu --no-clobber --update?`, { changes: true }))) {
    run.touch('delete', placement.source.replace(/(?<=[^/])\/$/, ''))
    run.replace(placement.target)
    for (const path of run.paths(placement.target)) run.disk.noteWrite(path)
    noteCopy(run, placement)
  }
}

const ln: Rule = (run) => {
  const flags = run.flags(`${PLACING} -s,--symbolic -n,-h,--no-dereference -r,--relative -LP`, { changes: true })
  if (flags.operands.length === 1 && !flags.has('-t')) flags.operands.push('.')
  for (const placement of placements(run, flags, !flags.has('-n'))) {
    const { source } = placement
    // A hard link is another name for the file, so writing to it changes the source too.
    const leadsTo = flags.has('-s') && !flags.has('-r') ? source : absolute(run.state.cwd, source)
    run.replace(placement.target)
    if (isKnown(leadsTo)) note(run, placement, (path) => run.disk.noteLink(path, leadsTo))
    else run.unreadable(`it makes a link to ${shown(source)}, which is not known until the command runs`)
    if (!flags.has('-s')) run.read(source)
  }
}

function makeFolder(run: Run, word: string): void {
  const paths = run.paths(word, true)
  const present = paths.length > 0 && paths.every((path) => run.disk.isFolder(path) && !run.disk.mayBeGone(path))
  if (!present) run.touch('add', word)
  // `mkdir -p new/../other` makes `new` on its way.
  const up = word.lastIndexOf('/..')
  if (up > 0 && word.length < 1000) makeFolder(run, word.slice(0, up))
}

/** `chmod` and its like: the first operand is the new setting. */
const setsAttribute: Rule = (run) => {
  // A mode such as -x looks like a flag.
  const at = run.names[0] === 'chmod' ? run.args.findIndex((word) => /^-[rwxXst]+$/.test(word)) : -1
  if (at !== -1) run.args.unshift(`a${run.args.splice(at, 1)}`)
  const flags = run.flags('-RcfvhPN --recursive --verbose --changes --quiet --reference=search', { changes: true })
  const [setting = ''] = flags.operands
  if (run.names[0] === 'chmod' && /^0?[2-7]\d{3}$|[+=][rwxXt]*s/.test(setting)) {
    run.risk('privilege', "lets a program run with its owner's rights")
  }
  for (const file of flags.operands.slice(flags.has('--reference') ? 0 : 1)) run.touch('write', file)
}

const mktemp: Rule = (run) => {
  const flags = run.flags('-d,--directory -u,--dry-run -q,--quiet -t -p= --tmpdir? --suffix=')
  const [template] = flags.operands
  const temporary = flags.value('-p', '--tmpdir') || run.state.value('TMPDIR') || '/tmp'
  const name = (template ?? 'tmp.XXXXXXXXXX').replace(/X{3,}|$/, (random) => hole('number', random))
  const path = template === undefined || flags.has('-t', '-p', '--tmpdir') ? `${temporary}/${name}` : name
  if (!flags.has('-u')) run.touch('add', path)
  run.prints(`${path}${flags.value('--suffix') ?? ''}\n`)
}

export const files: Table = {
  cp,
  mv,
  ln,
  mktemp,
  rm: each(
    'delete',
    '-fiIrRdvPx --force --recursive --dir --verbose --interactive? --one-file-system --preserve-root?',
  ),
  'unlink rimraf trash trash-put': each('delete', '-frv'),
  touch: each('add', '-achm --no-create -A= -d,--date= -t= -r,--reference=search'),
  mkfifo: each('add', '-m,--mode='),
  truncate: each('write', '-co --no-create -s,--size= -r,--reference=search'),
  'dos2unix unix2dos': each('write', '-kq'),
  'chmod chown chgrp chflags': setsAttribute,
  ditto(run) {
    const { operands } = run.flags('-vVXcxk --rsrc --norsrc --keepParent --sequesterRsrc', { changes: true })
    const target = operands.pop() ?? ''
    run.read(...operands)
    run.touch('write', target, run.isFolder(target) ? { partial: true } : {})
  },
  mkdir(run) {
    for (const word of run.flags('-p,--parents -v,--verbose -m,--mode=').operands) makeFolder(run, word)
  },
  rmdir(run) {
    const flags = run.flags('-p,--parents -v,--verbose --ignore-fail-on-non-empty', { changes: true })
    for (const word of flags.operands) run.touch('delete', word)
    if (flags.has('-p')) run.unknown('it also deletes the folders above that become empty')
  },
  tee(run) {
    const flags = run.flags('-a,--append -ip', { changes: true })
    for (const word of flags.operands) run.touch(flags.has('-a') ? 'add' : 'write', word)
  },
  shred(run) {
    const flags = run.flags('-fvxz -u,--remove -n,--iterations= -s,--size=', { changes: true })
    for (const word of flags.operands) run.touch('write', word)
    for (const word of flags.has('-u') ? flags.operands : []) run.touch('delete', word)
  },
  dd(run) {
    for (const word of run.flags('', { changes: true }).operands) {
      if (word.startsWith('if=')) run.read(word.slice(3))
      if (word.startsWith('of=')) run.touch('write', word.slice(3))
    }
  },
  install(run) {
    const flags = run.flags(`${PLACING} -cCDp -d,--directory -m,--mode= -o,--owner= -g,--group=`, { changes: true })
    if (flags.has('-d')) for (const word of flags.operands) makeFolder(run, word)
    for (const { source, target } of flags.has('-d') ? [] : placements(run, flags)) {
      run.read(source)
      run.replace(target)
    }
  },
  split(run) {
    const spec = '-dxe -a,--suffix-length= -b,--bytes= -C= -l,--lines= -n,--number= --additional-suffix='
    const [input = '-', prefix = 'x'] = run.flags(spec, { changes: true }).operands
    run.read(input)
    run.touch('write', prefix + hole('number', 'aa'))
  },
  patch(run) {
    const flags = run.flags('* -p,--strip= -F= -d,--directory= -i,--input= -o,--output= -r,--reject-file=')
    run.enter(flags.value('-d'))
    run.read(...flags.values('-i'), ...flags.operands)
    if (flags.has('--dry-run')) return
    for (const word of [...flags.operands.slice(0, 1), ...flags.values('-o', '-r')]) run.touch('write', word)
    const patches = [...flags.values('-i'), ...flags.operands.slice(1)]
    run.touch('write', '.', { partial: true, only: patchedNames(run, patches) })
  },
}

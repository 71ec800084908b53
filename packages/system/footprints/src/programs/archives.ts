import type { Rule, Table } from '../program.ts'
import type { Run } from '../run.ts'

const TAR = `-c,--create -x,--extract,--get -t,--list -r,--append -u,--update -f,--file= -C,--directory= -O,--to-stdout
  -zjJavpkmho --gzip --bzip2 --xz --zstd --verbose --exclude= --exclude-vcs -X,--exclude-from=read --wildcards
  --strip-components= --no-same-owner --overwrite --keep-old-files --owner= --group= --mtime= --sort= --remove-files --version`

function unpack(run: Run, folder: string): void {
  run.touch('write', folder, run.isFolder(folder) ? { partial: true } : {})
}

/** In `tar czf out.tgz src`, the letters come without a dash, and their values follow in order. */
function withDashes([first = '', ...rest]: readonly string[]): string[] {
  if (!/^[a-zA-Z]+$/.test(first)) return [first, ...rest]
  const flags = [...first].flatMap((letter) => [`-${letter}`, ...('fCXTI'.includes(letter) ? rest.splice(0, 1) : [])])
  return [...flags, ...rest]
}

const tar: Rule = (run) => {
  run.args.splice(0, run.args.length, ...withDashes(run.args))
  const flags = run.flags(TAR, { changes: true })
  const archive = flags.value('-f') ?? '-'
  const packs = flags.has('-c', '-r', '-u')
  if (/^[^/]+:/.test(archive)) run.network(archive)
  else if (packs && archive !== '-') run.touch('write', archive)
  else run.read(archive)
  // Each -C applies to the names after it, so a name is taken to be in any of the folders.
  const folders = flags.values('-C')
  const before = run.args.findIndex((word) => flags.operands.includes(word))
  const early = before !== -1 && before < run.args.findIndex((word) => /^(-C|--directory)/.test(word))
  for (const folder of folders.length === 0 || early ? ['.', ...folders] : folders) {
    run.enter(folder)
    if (flags.has('-x') && !flags.has('-O')) unpack(run, '.')
    for (const member of packs ? flags.operands : []) {
      run.read(member)
      if (flags.has('--remove-files')) run.touch('delete', member)
    }
  }
}

/** Replaces each file with a packed one, or the other way round. */
function compressor(suffix: string, unpacks = false): Rule {
  return (run) => {
    const spec = '-# -fqvnN --force -d,--decompress -c,--stdout -k,--keep -t,--test -l,--list -r,--recursive -T='
    const flags = run.flags(spec, { changes: true })
    run.read(...flags.operands)
    for (const file of flags.has('-c', '-t', '-l') ? [] : flags.operands.filter((word) => word !== '-')) {
      if (flags.has('-r') && run.isFolder(file)) {
        run.touch('write', file)
        continue
      }
      const plain = file.endsWith(suffix) ? file.slice(0, -suffix.length) : file.replace(/\.t[gbx]z2?$/, '.tar')
      const back = unpacks || flags.has('-d')
      run.replace(back ? plain : file + suffix)
      if (!flags.has('-k')) run.touch('delete', back && plain === file ? file + suffix : file)
    }
  }
}

export const archives: Table = {
  'tar|gtar|bsdtar': tar,
  gzip: compressor('.gz'),
  gunzip: compressor('.gz', true),
  bzip2: compressor('.bz2'),
  bunzip2: compressor('.bz2', true),
  xz: compressor('.xz'),
  unxz: compressor('.xz', true),
  zip(run) {
    const flags = run.flags('-# -rqjyuvXD -m,--move -x,--exclude= -i,--include=', { changes: true })
    const [archive = '-', ...members] = flags.operands
    if (archive !== '-') run.touch('write', /\.[^/]*$/.test(archive.replace(/^.*\//, '')) ? archive : `${archive}.zip`)
    run.read(...members)
    for (const member of flags.has('-m') ? members : []) run.touch('delete', member)
  },
  unzip(run) {
    const flags = run.flags('-lptvcZoqnjua -d= -x= -P=', { changes: true })
    run.read(...flags.operands.slice(0, 1))
    if (!flags.has('-l', '-p', '-t', '-v', '-c', '-Z')) unpack(run, flags.value('-d') ?? '.')
  },
}

import { posix } from 'node:path'
import { hole, isKnown } from '@belay/shell-syntax'
import { Flags } from '../flags.ts'
import { fetches, type Rule, type Table } from '../program.ts'
import { verbIn } from '../rules/verbs.ts'
import type { Run } from '../run.ts'
import { copyContents, placements } from './files.ts'
import { asksForVersion } from './interpreters.ts'

const LOOPBACK = /^(\w+:\/\/)?(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)(:[^/@]*)?(\/|$)/

const DESTROYING_SQL = /\b(drop|truncate)(\s|%20|\+)+(table|database|schema)|\bdelete(\s|%20|\+)+from\b/i

const CURL = `-sSfLkviIgGNq46#Z --silent --show-error --fail --fail-with-body --location --insecure --verbose --include --head
  --get --compressed --no-buffer --progress-bar --no-progress-meter --http1.1 --http2 --tlsv1.2 --globoff --create-dirs
  --retry-connrefused --retry-all-errors --retry= --retry-delay= --retry-max-time= --connect-timeout= --max-redirs=
  --proto= --noproxy= --resolve= --url= -m,--max-time= -X,--request= -H,--header= -A,--user-agent= -e,--referer=
  -u,--user= -x,--proxy= -r,--range= -C,--continue-at= -w,--write-out= -b,--cookie= --data-raw=
  -d,--data,--data-binary,--data-urlencode,--json= -F,--form= -T,--upload-file=read --cacert=read -E,--cert=read
  --key=read -o,--output= --output-dir= -O,--remote-name -J -D,--dump-header=write -c,--cookie-jar=write`

/** Whether GraphQL text, perhaps inside JSON, is a query and no mutation. */
export function isGraphqlQuery(text: string): boolean {
  return (
    /^\s*(query\b|\{)/.test(text) &&
    !/\bmutation\b/.test(text) &&
    !/^\s*\{\s*"(?!query"|operationName"|variables")/.test(text)
  )
}

/** Search engines and GraphQL servers take their queries as a POST. */
function isQuery(url: string, body: string): boolean {
  const path = url.replace(/\?.*/, '')
  return (
    /\/_(m?search|count|mget|validate\/query)$/.test(path) ||
    (/\/graphql\/?$/.test(path) && isKnown(body) && isGraphqlQuery(body))
  )
}

/** On this machine, a POST or a PUT is how a dev server is tried out. It is a risk only if it says that it destroys something. */
function destroys(method: string, url: string, body: string): boolean {
  const path = url.replace(/^(\w+:\/\/)?[^/]*/, '').replace(/\?.*/, '')
  return (
    !/^(POST|PUT|PATCH)$/.test(method) ||
    path.split('/').some((name) => verbIn(name)?.effect === 'destroys' && !/password|cache|push|publish/i.test(name)) ||
    DESTROYING_SQL.test(body)
  )
}

function request(run: Run, urls: readonly string[], typed: string, body = ''): void {
  const method = typed.toUpperCase()
  const changing = (url: string): boolean =>
    (/[?&](query|q|sql)=/.test(url) && DESTROYING_SQL.test(url)) ||
    (!/^(GET|HEAD|OPTIONS)$/.test(method) && !(method === 'POST' && isQuery(url, body)))
  if (urls.length === 0) run.network(undefined, 'proxy')
  if (!urls.some(changing)) run.onlyReads()
  for (const url of urls) {
    const changes = changing(url)
    if (url.startsWith('file://')) run.touch(changes ? 'write' : 'read', url.slice('file://'.length))
    else run.network(url, 'proxy', url.includes('://') ? undefined : 80)
    if (changes && (!LOOPBACK.test(url) || destroys(method, url, body)))
      run.risk('remote', 'sends a change to a server')
  }
}

/** HTTPie and its like: `http [METHOD] URL [field=value…]`, where `:3000` is a port of this machine. */
const httpie: Rule = (run) => {
  if (asksForVersion(run)) return
  const flags = new Flags(
    '* -a,--auth= -A,--auth-type= -o,--output=write --session= -p,--print= --raw= --timeout= --verify=',
    run.args,
  )
  const operands = [...run.accept(flags).operands]
  const given = /^(GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE)$/i.test(operands[0] ?? '') ? operands.shift() : undefined
  const [url, ...items] = operands
  if (url === undefined || flags.has('--offline', '--help')) return run.unknown()
  const sends =
    run.input !== undefined || flags.has('--raw') || items.some((item) => /^[^:=@]*(:=|=(?!=)|@)/.test(item))
  request(
    run,
    [url.replace(/^:(?=\d)/, 'localhost:').replace(/^:/, 'localhost')],
    given ?? (sends ? 'POST' : 'GET'),
    items.join(' '),
  )
  run.isClient()
}

function remoteName(url: string): string {
  return (isKnown(url) && /^(?:\w+:\/\/)?[^/]+\/(?:.*\/)?([\w.+-]+)$/.exec(url)?.[1]) || hole('entry', '*')
}

const curl: Rule = (run) => {
  if (asksForVersion(run)) return
  const flags = run.flags(CURL)
  const urls = [...flags.operands, ...flags.values('--url')]
  const sends = flags.has('-d', '--data-raw', '-F', '-T') && !flags.has('-G', '--get')
  request(run, urls, flags.value('-X') ?? (sends ? 'POST' : 'GET'), flags.values('-d', '--data-raw').join('&'))
  for (const data of flags.values('-d', '-F', '-H')) run.read(/^(?:[\w-]*=?@|[\w-]+=<)([^;]+)/.exec(data)?.[1] ?? '-')
  run.read(...flags.values('-b').filter((cookie) => !cookie.includes('=')))
  run.enter(flags.value('--output-dir'))
  for (const file of flags.values('-o')) if (file !== '-') run.touch('write', file)
  for (const url of flags.has('-O') ? urls : []) run.touch('write', remoteName(flags.has('-J') ? '' : url))
}

const wget: Rule = (run) => {
  if (asksForVersion(run)) return
  const flags = run.flags(
    `-qcvNSr46 -n= --quiet --continue --spider --no-verbose --no-check-certificate --show-progress -t,--tries=
     -T,--timeout= -U,--user-agent= --header= --method= --post-data= --post-file=read -i,--input-file=read
     -o,--output-file=write -O,--output-document=write -P,--directory-prefix=`,
  )
  const posts = flags.has('--post-data', '--post-file')
  request(run, flags.operands, flags.value('--method') ?? (posts ? 'POST' : 'GET'), flags.value('--post-data'))
  if (!flags.has('-O', '--spider')) run.touch('write', flags.value('-P') ?? '.', { partial: true })
}

const isRemote = (word: string): boolean => /^[^/]+:/.test(word)

/** Notes the remote effects of `scp` or `rsync`, and returns whether the destination is local. */
function transfer(run: Run, { operands }: Flags, isDry = false): boolean {
  for (const remote of operands.filter(isRemote)) run.network(remote.replace(/:(?!\/\/).*/, ''), 'direct', 22)
  run.read(...operands.slice(0, -1).filter((word) => !isRemote(word)))
  const uploads = isRemote(operands.at(-1) ?? '')
  if (uploads && !isDry) run.risk('remote', 'writes files on another machine')
  return !uploads
}

function receive(run: Run, flags: Flags, mirrors = false): void {
  for (const { source, target } of placements(run, flags)) {
    const destination = flags.operands.at(-1) ?? ''
    if (mirrors && /\/\.?$|^\.$/.test(source)) run.touch('write', destination)
    else if (/\/\.?$|^\.$/.test(source)) copyContents(run, source, destination)
    else if (isRemote(source) && target !== destination) {
      const name = posix.basename(source.slice(source.indexOf(':') + 1))
      run.touch('write', `${destination}/${/^[\w.-]+$/.test(name) ? name : hole('entry', '*')}`)
    } else run.touch('write', target)
  }
}

const rsync: Rule = (run) => {
  const flags = run.flags(
    `-avzrlptgoDhPqcuiHAXxWSm --archive --verbose --compress --recursive --progress --partial --checksum --update --stats
     --human-readable --itemize-changes --ignore-existing --mkpath --info= --exclude= --include= --exclude-from=read
     -n,--dry-run --delete,--del,--delete-after,--delete-before,--delete-during,--delete-excluded --remove-source-files -e,--rsh=`,
    { changes: true },
  )
  if (flags.has('-e') && !/^ssh( -[pi] ?\S+)*$/.test(flags.value('-e') ?? ''))
    run.unknown('it runs the command given to -e')
  if (!transfer(run, flags, flags.has('-n')) || flags.has('-n')) return
  receive(run, flags, flags.has('--delete'))
  for (const source of flags.has('--remove-source-files') ? flags.operands.slice(0, -1) : []) {
    if (isRemote(source)) run.risk('remote', 'deletes files on another machine')
    else run.touch('delete', source)
  }
}

export const network: Table = {
  curl,
  wget,
  rsync,
  scp(run) {
    const flags = run.flags('-rpqvC46O -P= -i= -l= -J= -o=', { changes: true })
    if (flags.has('-o')) run.unknown('its options may run a command')
    if (transfer(run, flags)) receive(run, flags)
  },
  'ssh sftp mosh'(run) {
    const flags = new Flags('* -b= -c= -D= -E= -F= -i= -J= -l= -L= -m= -o= -p= -P= -Q= -R= -S= -W=', run.args, true)
    const [host, ...command] = flags.operands
    // `-V`, `-G` and `-Q` print and connect to nothing.
    if (host === undefined || flags.has('-V', '-G', '-Q')) return
    run.name(host)
    run.network(host, 'direct', Number(flags.value('-p')) || 22)
    run.unknown()
    // A forge answers `ssh -T git@HOST` with a greeting.
    if (command.length === 0 && flags.has('-T') && host.startsWith('git@')) run.onlyReads()
    else run.risk('remote', 'runs commands on another machine')
  },
  'ping ping6 dig nslookup host traceroute whois': (run) => run.network(),
  'nc ncat netcat socat telnet ftp nmap aria2c': fetches,
  'http https xh xhs': httpie,
}

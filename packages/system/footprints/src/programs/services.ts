import { isKnown } from '@belay/shell-syntax'
import { type FlagSpec, Flags } from '../flags.ts'
import { type CommandGroup, fetches, opaque, type Rule, risky, type Table } from '../program.ts'
import { asksForVersion } from './interpreters.ts'

const changesRemote = risky('remote', 'may change something on a server', fetches)
const removesData = risky('remote', 'removes or stops containers, images or their data', fetches)

const READ_VERBS =
  /^(get|list|ls|describe|show|view|status|logs?|diff|plan|preview|top|explain|search|checks|watch|info|history|whoami|version|help|output|api-resources|cluster-info|current-context|clone|checkout|download|init|pull)(-|$)/
const WRITE_VERBS = /^(create|delete|destroy|remove|rm|apply|deploy|update|set|put|merge|close|edit|run|exec)(-|$)/
const LOCAL = /^(fmt|validate|lint|template|completion)$/

/** A CLI whose verb is among its first `depth` operands. A verb not known to be read-only counts as a change. */
function client(depth: number, spec: FlagSpec = ''): Rule {
  return (run) => {
    if (asksForVersion(run)) return
    const words = new Flags(`* ${spec}`, run.args).operands.slice(0, depth)
    const verb = words.findIndex((word) => READ_VERBS.test(word) || WRITE_VERBS.test(word))
    run.name(...(verb === -1 ? words : words.slice(0, verb + 1)))
    if (LOCAL.test(words[0] ?? '')) opaque(run)
    else if (READ_VERBS.test(words[verb] ?? '')) fetches(run)
    else changesRemote(run)
  }
}

const gh: Rule = (run) => {
  if (run.args[0] !== 'api') return client(2, '-R,--repo=')(run)
  const flags = new Flags('* -X,--method= -f,-F,--field,--raw-field,--input=', run.args)
  run.name('api')
  return /^GET$/i.test(flags.value('-X') ?? (flags.has('-f') ? 'POST' : 'GET')) ? fetches(run) : changesRemote(run)
}

const startsContainer: Rule = (run) => {
  const flags = new Flags('* -v,--volume= --mount= --device= --cap-add= --pid=', run.args)
  if (flags.has('--privileged', '--device', '--cap-add', '--pid'))
    run.risk('privilege', 'gives a container the run of the machine')
  const binds = flags.values('--mount').map((mount) => `${/(?:source|src)=([^,]*)/.exec(mount)?.[1]}:${mount}`)
  for (const volume of [...flags.values('-v'), ...binds]) {
    const [source = ''] = volume.split(':')
    if (!/^[./]/.test(source) && isKnown(source)) continue
    if (/[:,](ro|readonly)(,|$)/.test(volume)) run.read(source)
    else run.touch('write', source, run.isFolder(source) ? { partial: true } : {})
  }
  fetches(run)
}

const compose: CommandGroup = {
  flags: '* -f,--file= -p,--project-name= --profile= --env-file= --project-directory=',
  commands: { 'down rm kill': removesData, 'push exec': changesRemote },
  otherwise: fetches,
}

const containerCommands: Table = {
  'rm|remove rmi prune kill stop restart': removesData,
  'push login exec cp': changesRemote,
  'run create': startsContainer,
}

/** The daemon is a server: the sandbox cannot contain what it does. */
const docker: CommandGroup = {
  flags: '* -H,--host= -c,--context= --config= -l,--log-level=',
  commands: {
    ...containerCommands,
    compose,
    'container image volume network system builder buildx service stack secret': {
      commands: containerCommands,
      otherwise: fetches,
    },
  },
  otherwise: fetches,
  alone: opaque,
}

const READ_QUERY = /^\s*(select|show|describe|desc|explain|\\[dl]\w*|\.(tables|schema|indexes|dump))(\b|$)/i
const WRITE_KEYWORD = /\b(insert|update|delete|drop|truncate|alter|create|into|\w*(terminate|writefile|setval)\w*)\b/i

function areReadOnly(queries: readonly string[]): boolean {
  const statements = queries.flatMap((query) => query.split(/;|\n(?=[.\\])/)).filter((text) => text.trim())
  return (
    statements.length > 0 &&
    statements.every((text) => isKnown(text) && READ_QUERY.test(text) && !WRITE_KEYWORD.test(text))
  )
}

function database(spec: FlagSpec, query: string): Rule {
  return (run) => {
    if (asksForVersion(run)) return
    const flags = new Flags(`* -h,--host= ${spec}`, run.args)
    const queries = flags.has(query) ? flags.values(query) : [run.input ?? '']
    if (flags.has('-f') || !(flags.has('-l') || areReadOnly(queries))) run.risk('remote', 'may change a database')
    run.network(flags.value('-h'))
    run.unknown()
  }
}

const REDIS_READS = /^(ping|info|m?get|keys|scan|exists|type|ttl|dbsize|hget(all)?|lrange|llen|smembers|zrange)$/i

export const services: Table = {
  'docker podman nerdctl': docker,
  'docker-compose podman-compose': compose,
  'gh glab': gh,
  'kubectl oc helm': client(2, '-n,--namespace= --context= --kubeconfig= -f,--filename= -o,--output= -l='),
  aws: client(2, '--profile= --region= --output= --endpoint-url= --query='),
  'gcloud az doctl': client(4, '--project= --zone= --region= --format= -g= -n='),
  'terraform tofu terragrunt pulumi cdk gsutil rclone s3cmd heroku fly flyctl vercel netlify wrangler firebase':
    client(2),
  'ansible ansible-playbook mongosh mongo dropdb dropuser createdb pg_restore mysqladmin mongorestore sendmail mail':
    changesRemote,
  'pg_dump pg_isready mysqldump mongodump': fetches,
  psql: database('-c,--command= -f,--file= -l,--list -d= -U= -p=', '-c'),
  'mysql mariadb': database('-e,--execute= -u= -p? -P= -D=', '-e'),
  'redis-cli'(run) {
    const [command = ''] = new Flags('* -h= -p= -a= -n= -u=', run.args, true).operands
    run.name(command.toLowerCase())
    return REDIS_READS.test(command) ? fetches(run) : changesRemote(run)
  },
  sqlite3(run) {
    const [file = ':memory:', ...queries] = run.args.filter((word) => !word.startsWith('-'))
    if (file !== ':memory:') run.touch(areReadOnly(queries) ? 'read' : 'write', file)
    run.unknown()
  },
}

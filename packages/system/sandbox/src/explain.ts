// Works out from a command's output what the sandbox had to do with its failure, and what it needs.
import { basename, dirname, resolve } from 'node:path'
import { type Address, LOCAL, type Member, nameOf } from '@belay/network'
import { isWithin, nearestExisting, realPath, tryLstat } from '@belay/paths'
import { databaseOf } from '@belay/snapshots'
import { databasesAt } from './databases.ts'
import type { Plan } from './layout.ts'
import { isEmpty, type Needs } from './needs.ts'

const NO_WRITE = /read-?only (file ?system|database)|EROFS|EBUSY|resource busy|operation not permitted|EPERM/i
const NO_REMOVAL = /\b(cannot remove|failed to remove|unlink|rmdir|rm: )/i
const NO_DATABASE = /read-?only database|SQLITE_(READONLY|CANTOPEN)|unable to open database file/i
const NO_ROUTE =
  /ENETUNREACH|EAI_AGAIN|ENOTFOUND|network is unreachable|(could ?n.t|could not|unable to|failed to) (resolve|translate) (host|address)|name resolution|name or service not known|UnknownHostException|could not read Username/i
const NO_SERVER = /ECONNREFUSED|connection refused|(could ?n.t|could not|unable to|failed to|cannot) (resolve|connect)/i
const PORT_TAKEN = /EADDRINUSE|address already in use|port \d+ is (already )?in use/i
/** These come from a socket or a service of the system that the sandbox hides. */
const NO_SERVICE =
  /(cannot|could not|unable to|failed to) connect to (the )?(docker|podman|bus|d-?bus)|(docker|podman)\.sock|keychain|keyring|secret service|sudo:.*(no new privileges|must be owned|effective uid)|gpg failed to sign/i
const NO_TOKEN = /\b(E401|ENEEDAUTH|ERR_PNPM_FETCH_401|YN0041)\b/
const HALF_DONE = /unable to unlink old/
const NO_PROCESS = /no such process|ESRCH/i
const PATH_BEFORE_ERROR =
  /(?:^|: )(?:cannot \w+ |open |mkdir |can.t create |could not \w+ config file )?([^:'"]+): (?:read-only|operation not|device or)/i

const MAX_NEEDS = 10

export interface Failure {
  output: string
  cwd: string
  /** The workspace and its neighbours. */
  roots: readonly string[]
  plan: Omit<Plan, 'member'> & { member?: Pick<Member, 'isCutOff' | 'closedPorts' | 'ownerOf'> }
  /** Another command, such as a server, is running in a sandbox without the network. */
  offlineNeighbour: boolean
  /** Its tool has the argument `needs`. */
  takesNeeds: boolean
  /** The addresses that the shared network has refused since the last report. */
  refused?: readonly Address[]
  /** The protected paths that the command has made, and that the next try will find read-only. */
  made?: readonly string[]
}

export interface Explanation {
  needs: Needs
  text?: string
}

interface Finding extends Partial<Needs> {
  /** Continues "The sandbox …". */
  cause?: string
  remark?: string
}

function blockedPaths({ output, cwd, roots, plan: { layout }, made = [] }: Failure): Finding[] {
  const refusals = output.split('\n').filter((line) => NO_WRITE.test(line) && !/connect/i.test(line))
  const closedIn = (line: string): string | [] =>
    pathsIn(line, cwd).findLast((path) => layout.at(path) !== 'write') ?? []
  const named = refusals.slice(0, 50).flatMap(closedIn)
  const removed = refusals
    .slice(0, 50)
    .filter((line) => NO_REMOVAL.test(line) && !HALF_DONE.test(line))
    .flatMap(closedIn)
  // SQLite does not say which database it means. Those of other projects are read-only too, and no guess may open them.
  const closed = NO_DATABASE.test(output) ? layout.rules().filter(({ access }) => access === 'read') : []
  const databases = closed
    .filter(({ path }) => roots.some((root) => isWithin(root, path)) && !isWithin(path, cwd))
    .flatMap(({ path }) => databasesAt(path))
  const blocked = [...new Set([...named.map(databaseOf), ...databases])].filter((path) => layout.at(path) !== 'hide')
  if (blocked.length > 0)
    return [
      {
        cause: `keeps ${blocked.slice(0, 3).join(', ')} read-only`,
        paths: [...blocked.map(stablePath), ...made],
        removed,
      },
      {
        remark: HALF_DONE.test(output) ? 'Git has left that as it was. `git restore` brings it up to date.' : undefined,
      },
    ]
  const isUnnamed =
    named.length === 0 && (NO_DATABASE.test(output) || refusals.some((line) => /read-?only|EROFS/i.test(line)))
  return isUnnamed ? [{ cause: 'keeps read-only what undo does not cover', unconfined: true }] : []
}

function hiddenPaths({ output, plan }: Failure): Finding[] {
  const isMissed = (path: string): boolean =>
    output.includes(path) || (plan.redacted?.has(path) === true && NO_TOKEN.test(output))
  const hidden = plan.layout
    .rules()
    .flatMap(({ path, access }) => (access === 'hide' && path !== plan.state && isMissed(path) ? path : []))
  if (hidden.length > 0) return [{ cause: `hides ${hidden.join(', ')}`, paths: hidden }]
  return NO_SERVICE.test(output)
    ? [{ cause: "hides the machine's own services, such as Docker and the keychain", unconfined: true }]
    : []
}

function blockedNetwork({ output, plan: { network, member }, refused = [], offlineNeighbour }: Failure): Finding[] {
  const unreachable = NO_ROUTE.test(output) || NO_SERVER.test(output)
  const stranded = unreachable && offlineNeighbour
  const remark = stranded
    ? 'A server that was started without "needs": {"network":true} cannot be reached. Start it again with that.'
    : undefined
  if (network) return [{ remark }]
  if (!member)
    return unreachable ? [{ cause: 'has no network, not even to ports on this machine', network: true, remark }] : []
  if (member.isCutOff)
    return [{ remark: "The sandbox's network has stopped under this command. The next one gets a new network." }]

  // Seatbelt tells nobody what it refuses.
  const closed = /EPERM|not permitted/i.test(output) || unreachable ? (member.closedPorts ?? []) : []
  const hosts = [
    ...refused,
    ...closed.filter((port) => new RegExp(`\\b${port}\\b`).test(output)).map((port) => ({ host: LOCAL, port })),
  ]
  const described = hosts.slice(0, MAX_NEEDS).map((address) => {
    const owner = address.host === LOCAL && member.ownerOf(address.port)
    return owner ? `${nameOf(address)} (${owner})` : nameOf(address)
  })
  if (hosts.length > 0) return [{ cause: `refused ${described.join(', ')}`, hosts }]
  if (!NO_ROUTE.test(output)) return []
  const why = /fetch failed/.test(output) ? 'Before Node 22.21 and 24, `fetch` ignores HTTP_PROXY.' : undefined
  return [
    {
      cause: 'reaches other machines only through its proxy, which this program did not use',
      network: true,
      remark: why,
    },
  ]
}

function takenPorts({ output, plan: { member } }: Failure): Finding[] {
  const lines = member
    ? output
        .split('\n')
        .filter((line) => PORT_TAKEN.test(line))
        .join('\n')
    : ''
  const ports = [...new Set(lines.match(/(?<![\d.])\d{2,5}\b(?!\.\d)/g))].slice(0, MAX_NEEDS).map(Number)
  return ports.flatMap((port) => {
    const owner = member?.ownerOf(port)
    return owner ? { remark: `Port ${port} is taken on this machine, by ${owner}. Use another, or ask the user.` } : []
  })
}

export function explain(failure: Failure): Explanation {
  const { output, plan } = failure
  if (/^bwrap: /.test(output))
    return {
      needs: { hosts: [], paths: [] },
      text: 'The sandbox did not start, so nothing ran. Run the command again.',
    }
  const findings = [blockedPaths, hiddenPaths, blockedNetwork, takenPorts].flatMap((find) => find(failure))
  const needs: Needs = {
    hosts: findings.flatMap(({ hosts = [] }) => hosts).slice(0, MAX_NEEDS),
    paths: [...new Set(findings.flatMap(({ paths = [] }) => paths))].slice(0, MAX_NEEDS),
    removed: findings.flatMap(({ removed = [] }) => removed),
    network: findings.some(({ network }) => network) || undefined,
  }
  // Running without the sandbox is the last resort.
  if (isEmpty(needs) && findings.some(({ unconfined }) => unconfined)) needs.unconfined = true
  const causes = findings.flatMap(({ cause }) => cause ?? [])
  const hint = JSON.stringify({ paths: needs.paths.length > 0 ? needs.paths : undefined, network: needs.network })
  const remarks = [
    causes.length > 0 &&
      `The sandbox ${causes.join(' and ')}. If the command needs that, run it again unchanged, and the user is asked.`,
    causes.length > 0 && hint !== '{}' && failure.takesNeeds && `Another command can ask with "needs": ${hint}.`,
    ...findings.map(({ remark }) => remark),
    !plan.processes &&
      NO_PROCESS.test(output) &&
      'The sandbox shows a command only its own processes. bash_kill ends a task.',
  ]
  return { needs, text: remarks.filter(Boolean).join(' ') || undefined }
}

/** The real paths that a line of error output may be about. */
function pathsIn(line: string, cwd: string): string[] {
  const quoted = [...line.matchAll(/(?<!\w)['"‘`]([^'"’`]+)['"’`]/g)].map(([, path = '']) => path)
  const unquoted = PATH_BEFORE_ERROR.exec(line)?.[1]
  const named = unquoted && (unquoted.includes('/') || !unquoted.includes(' ')) ? [unquoted] : []
  return (quoted.length > 0 ? quoted : named).map((path) => realPath(resolve(cwd, path)))
}

/** A lock or temporary file may have another name next time, so suggest its folder instead. */
function stablePath(path: string): string {
  // Whatever stopped at one of git's files will go on to others.
  const records = /^.*?\/\.git(?=\/)/.exec(path)?.[0]
  if (records) return records
  const isTemporary = !tryLstat(path) && /\.lock$|te?mp|^sed\w{6}$/i.test(basename(path))
  return isTemporary ? nearestExisting(dirname(path)) : path
}

// One request and its reply for each connection, as lines of JSON. Until the reply, the server sends an empty line each
// second, and the first before it has done anything.

export const PROTOCOL = 1
export const HEARTBEAT_MS = 1000
/** Room for the largest event of a host, in base64. */
export const MAX_REQUEST_MB = 96

/** A host's event, with all that the hook's own process would have known. */
export interface HookRequest {
  type: 'hook'
  /** Tells one installation of Belay from another. */
  build: string
  argv: string[]
  cwd: string
  env: NodeJS.ProcessEnv
  /** The id of the process that started the hook. */
  parent?: number
  /** Standard input, in base64. */
  input: string
  /** When the hook started, in milliseconds since 1970. Its deadline counts from there. */
  started: number
  /** The plugins that the hook has loaded, and found to say that they can stay resident. */
  resident: string[]
}

/** A `belay` command that was typed inside the sandbox. */
export interface CommandRequest {
  type: 'command'
  argv: string[]
  cwd: string
}

export type Request = HookRequest | CommandRequest | { type: 'status' } | { type: 'stop' }

export interface Output {
  stdout: string
  stderr: string
  status: number
}

export interface Status {
  pid: number
  /** In milliseconds since 1970. */
  started: number
  /** How snapshots find what has changed, in words. */
  watcher: string
  /** How far the snapshot that is being saved has come. */
  saving?: { saved: number; total: number }
}

export type Reply =
  | ({ type: 'output' } & Output)
  | ({ type: 'status' } & Status)
  /** Nothing was done. The request is for another workspace or build, or needs a plugin that is not resident. */
  | { type: 'declined'; reason: 'workspace' | 'build' | 'plugin' }
  /** The request is not valid here. */
  | { type: 'refused'; reason: string }

type Check = (value: unknown) => boolean

const isText: Check = (value) => typeof value === 'string'
const isPath: Check = (value) => typeof value === 'string' && value.startsWith('/')
const isList: Check = (value) => Array.isArray(value) && value.every(isText)
const isMap: Check = (value) => typeof value === 'object' && value !== null && Object.values(value).every(isText)

const FIELDS: Record<Request['type'], Record<string, Check>> = {
  hook: {
    build: isText,
    argv: isList,
    cwd: isPath,
    env: isMap,
    parent: (value) => value === undefined || Number.isInteger(value),
    input: isText,
    started: Number.isFinite,
    resident: isList,
  },
  command: { argv: isList, cwd: isPath },
  status: {},
  stop: {},
}

/** Throws an error that says what is wrong. */
export function parseRequest(line: string): Request {
  const request = Object(JSON.parse(line))
  const { version, type } = request
  if (version !== PROTOCOL) throw new Error(`its "version" is not ${PROTOCOL}`)
  if (typeof type !== 'string' || !Object.hasOwn(FIELDS, type))
    throw new Error(`its "type" is none of ${Object.keys(FIELDS).join(', ')}`)
  const [wrong] =
    Object.entries(FIELDS[type as Request['type']]).find(([field, isRight]) => !isRight(request[field])) ?? []
  if (wrong) throw new Error(`its "${wrong}" is missing or of the wrong type`)
  return request
}

import { errorMessage } from '@belay/errors'
import { unlessAborted } from '@belay/hooks'
import { mapStrings } from '@belay/session'
import { isObject } from '@belay/tools'
import type { Context } from 'cordis'
import { workspaceOf } from './anchor.ts'
import { consentFor } from './contain/consent.ts'
import type { Answer, Common, Host, HostEvent, Payload } from './host.ts'
import type { Installation } from './install/inspect.ts'
import { Relay } from './relay.ts'

/** How long a call that has met the deadline is given to be logged. */
const GRACE_MS = 3000

/** What the program around a hook has to know of an event, or of a command that has reached the wrapper. */
export interface Occasion extends Common {
  type: HostEvent['type'] | 'enter'
  continued?: boolean
  probe?: boolean
}

/** What a hook needs from the program around it. */
export interface HookProcess {
  input(): Promise<string>
  /** It was run by the entry that a team shares. */
  isShared: boolean
  /** The workspace around a folder, by default the current one. */
  findWorkspace(folder: string | undefined): string
  /** Has another process answer the event, if one will. Gives the text to print. */
  delegate(workspace: string, event: Occasion): Promise<string | undefined>
  /** Starts the guards. `warn` reaches the user. */
  open(workspace: string, event: Occasion, warn: (text: string) => void): Promise<Context>
  /** What the user must hear, whatever the event is. */
  notices(): string[]
  /** Has the snapshot go on after the hook has answered. */
  prepare(workspace: string): void
  /** Aborts when the host must have its answer. */
  deadline: AbortSignal
}

/** Answers one event with the text to print. It never throws: a failure before a call is the host's blocking reply. */
export async function answerHook(named: Host, hook: HookProcess): Promise<string> {
  let host = named
  const { deadline } = hook
  let payload: Payload = {}
  // An event that cannot be read may have announced a call.
  let type: HostEvent['type'] = 'before'

  async function read(): Promise<HostEvent | undefined> {
    const input = await hook.input()
    try {
      payload = parse(input)
      host = named.recognise?.(payload) ?? named
      const found = host.typeOf(payload)
      if (!found) return undefined
      // The rest may be broken, and a refusal would block a prompt, or make the host go on after a stop.
      type = found
      return host.read(type, payload)
    } catch (error) {
      throw new Error(`The input is no event of ${host.title}: ${errorMessage(error)}`)
    }
  }

  async function work(): Promise<Answer | string> {
    const event = await read()
    if (!event) return {}
    if (event.type === 'before') event.probe = payload.belay_probe === true

    const warnings: string[] = []
    const workspace = workspaceOf(host, event, hook.findWorkspace)
    if (event.type === 'setup') return { wrapper: consentFor(host.name, workspace)?.wrapper }
    if (await isAnsweredElsewhere(host, workspace, hook.isShared && !payload.belay_probe)) return {}
    const delegated = await hook.delegate(workspace, event)
    if (delegated !== undefined) return delegated
    const ctx = await hook.open(workspace, event, (text) => void warnings.push(`Belay: ${text}`))
    // What is amiss in the configuration is said once, not at every call.
    if (type !== 'start') warnings.length = 0
    const options = { host, payload, session: event.session, deadline, prepare: () => hook.prepare(workspace) }
    const answer = await new Relay(ctx, options).answer(event)
    return { ...answer, notice: [answer.notice ?? [], warnings, hook.notices()].flat().join('\n') || undefined }
  }

  const answer = await inTime(work(), deadline).catch((error: unknown) => failure(host, type, error))
  if (typeof answer === 'string') return answer
  // A file name that is not UTF-8 holds lone surrogates, for which a strict host would drop the whole reply.
  const reply = JSON.stringify(mapStrings(host.reply(type, answer, payload), (text) => text.toWellFormed()))
  return reply === '{}' ? '' : `${reply}\n`
}

/** A host runs every entry that it finds, and each call must count once. */
async function isAnsweredElsewhere({ name, ownName }: Host, workspace: string, isShared: boolean): Promise<boolean> {
  if (!isShared && !ownName) return false
  const { entriesOf } = await import('./install/inspect.ts')
  const working = async (host: string): Promise<Installation[]> =>
    (await entriesOf(host, workspace)).filter(({ problem }) => problem?.status !== 'failed')
  if (ownName && (await working(ownName)).length > 0) return true
  return isShared && (await working(name)).some(({ shared }) => !shared)
}

function parse(text: string): Payload {
  const value: unknown = JSON.parse(text)
  if (!isObject(value)) throw new Error('it is not a JSON object')
  return value
}

async function inTime<T>(work: Promise<T>, deadline: AbortSignal): Promise<T> {
  const early = await unlessAborted(work, deadline, undefined)
  if (early !== undefined) return early
  // Not `AbortSignal.timeout`: its timer lets a process with nothing else to wait for end, without an answer.
  let grace: NodeJS.Timeout | undefined
  const late = new Promise<never>((_, reject) => {
    grace = setTimeout(reject, GRACE_MS, new Error('It did not finish in time'))
  })
  return Promise.race([work, late]).finally(() => clearTimeout(grace))
}

function failure({ name }: Host, type: HostEvent['type'], error: unknown): Answer {
  const cause = errorMessage(error).replace(/(?<![.?])$/, '.')
  const way = `\`belay doctor\` checks the set-up, and \`belay uninstall ${name}\` takes Belay out.`
  if (type === 'before') {
    return { deny: `Belay could not check this call, so it did not run. ${cause} Tell the user: ${way}` }
  }
  if (type !== 'after') return { notice: `Belay failed. ${cause} ${way}` }
  const text = `Belay could not review this call. ${cause}`
  return { context: `${text} Tell the user.`, notice: `${text} ${way}` }
}

// OpenCode has no command hooks, so Belay gives it a plugin that passes each event to `belay hook opencode`.
import { HOST_TIMEOUT_SECONDS } from '../hook.ts'

const HEADER = '// Written by `belay install opencode`. `belay uninstall opencode` removes it.'

export function isPlugin(text: string): boolean {
  return text.startsWith(HEADER)
}

export function commandOf(text: string): string[] | undefined {
  const list = /^const COMMAND = (\[.*\])/m.exec(text)?.[1]
  return list === undefined ? undefined : JSON.parse(list)
}

export function pluginSource(argv: readonly string[]): string {
  return `${HEADER}
import { execFile } from 'node:child_process'

const COMMAND = ${JSON.stringify(argv)}
const LIMITS = { timeout: ${HOST_TIMEOUT_SECONDS * 1000}, killSignal: 'SIGKILL', maxBuffer: 2 ** 28 }
${BODY}`
}

const BODY = String.raw`
/** Belay's reply. If there is none, a call is refused, and anything else goes on. */
function send(event) {
  return new Promise((resolve, reject) => {
    const child = execFile(COMMAND[0], COMMAND.slice(1), LIMITS, (error, text) => (error ? reject(error) : resolve(text)))
    child.stdin.on('error', () => {})
    child.stdin.end(JSON.stringify(event))
  })
    .then((text) => JSON.parse(text || '{}'))
    .catch((error) => {
      const way = 'Run "belay doctor", or "belay uninstall opencode" to take Belay out.'
      const notice = 'Belay could not be run: ' + error.message + '\n' + way
      return event.hook === 'tool.execute.before' ? { error: 'The call did not run. ' + notice } : { notice }
    })
}

/** The user's plugin and the project's may both be loaded. The first to meet an event takes it. */
function isFirst(event) {
  const seen = (globalThis[Symbol.for('belay.events')] ??= new WeakMap())
  if (!seen.has(event)) seen.set(event, isFirst)
  return seen.get(event) === isFirst
}

function connect({ major, directory, lookUp, show }) {
  const places = new Map()
  const started = new Set()
  let reports = Promise.resolve()

  async function placeOf(id) {
    if (!places.has(id)) {
      const { parentID, location } = (await lookUp(id).catch(() => undefined)) ?? {}
      places.set(id, { root: parentID ? (await placeOf(parentID)).root : id, directory: location?.directory ?? directory })
    }
    return places.get(id)
  }
  async function pass(hook, input, output) {
    const reply = await send({ hook, major, ...(await placeOf(input.sessionID)), input, output })
    if (reply.notice) show(reply.notice)
    return reply
  }
  return {
    /** For an event that OpenCode does not wait for. The next one does. */
    report: (...event) => (reports = reports.then(() => pass(...event))),
    async prompt(sessionID, text) {
      await reports
      if ((await placeOf(sessionID)).root !== sessionID) return {}
      const start = started.has(sessionID) ? {} : await pass('session.created', { sessionID })
      started.add(sessionID)
      return { start: start.context, news: (await pass('chat.message', { sessionID }, { text })).context }
    },
    async before(call, args) {
      await reports
      const reply = await pass('tool.execute.before', call, { args })
      if (reply.error) throw new Error(reply.error)
      if (!reply.args) return
      for (const name of Object.keys(args)) delete args[name]
      Object.assign(args, reply.args)
    },
    async after(call, result) {
      const key = result.content === undefined ? 'output' : 'content'
      const shown = { [key]: result[key], metadata: { exit: result.metadata?.exit } }
      const { error, output = result[key], context } = await pass('tool.execute.after', call, shown)
      if (error) throw new Error(error)
      if (!context) result[key] = output
      else result[key] = Array.isArray(output) ? [...output, { type: 'text', text: context }] : (output ?? '') + '\n\n' + context
    },
  }
}

/** OpenCode 1. */
export async function Belay({ directory, client }) {
  const belay = connect({
    major: 1,
    directory,
    lookUp: async (id) => (await client.session.get({ path: { id } })).data,
    show: (message) => client?.tui?.showToast({ body: { message, variant: 'info' } })?.catch(() => {}),
  })
  return {
    async 'chat.message'({ sessionID }, output) {
      if (!isFirst(output)) return
      const typed = output.parts.filter((part) => part.type === 'text' && !part.synthetic)
      const { start, news } = await belay.prompt(sessionID, typed.map((part) => part.text).join('\n'))
      const text = [start, news].filter(Boolean).join('\n\n')
      const last = output.parts.at(-1)
      if (text && last) output.parts.push({ id: last.id + 'b', sessionID, messageID: last.messageID, type: 'text', text, synthetic: true })
    },
    async 'tool.execute.before'(call, output) {
      if (isFirst(output)) await belay.before(call, output.args)
    },
    async 'tool.execute.after'(call, result) {
      if (isFirst(call)) await belay.after(call, result ?? {})
    },
    async event({ event: { type, properties } }) {
      if (!properties || !isFirst(properties)) return
      if (type === 'session.idle') await belay.report(type, { sessionID: properties.sessionID })
      const { tool, sessionID, callID, state } = properties.part ?? {}
      if (type === 'message.part.updated' && state?.status === 'error') {
        await belay.report('tool.error', { tool, sessionID, callID, args: state.input }, { error: state.error })
      }
    },
  }
}

/** OpenCode 2. */
async function setup(ctx) {
  const belay = connect({ major: 2, directory: ctx.location.directory, lookUp: (sessionID) => ctx.session.get({ sessionID }), show() {} })
  const callOf = ({ tool, sessionID, id, input }) => ({ tool, sessionID, callID: id, args: input })
  const told = new Map()
  await ctx.session.hook('prompt', async (event) => {
    if (!isFirst(event)) return
    const { start = told.get(event.sessionID)?.[0], news } = await belay.prompt(event.sessionID, event.prompt.text)
    told.set(event.sessionID, [start, news])
  })
  await ctx.session.hook('context', ({ sessionID, system }) => {
    for (const text of told.get(sessionID) ?? []) if (text) system.push({ type: 'text', text })
  })
  await ctx.tool.hook('execute.before', async (event) => {
    if (isFirst(event)) await belay.before({ ...callOf(event), args: undefined }, event.input)
  })
  await ctx.tool.hook('execute.after', async (event) => {
    if (!isFirst(event)) return
    if (event.status === 'completed') await belay.after(callOf(event), event.result)
    else await belay.report('tool.error', callOf(event), { error: event.error?.message })
  })
  const closing = new AbortController()
  async function listen() {
    for await (const { type, data } of ctx.event.subscribe({ signal: closing.signal })) {
      const hasEnded = /^session\.execution\.(succeeded|failed|interrupted)$/.test(type)
      if (hasEnded && told.has(data.sessionID)) belay.report('session.idle', { sessionID: data.sessionID })
    }
  }
  // Without these events, the next prompt closes what the end of a turn would have.
  listen().catch(() => {})
  return () => closing.abort()
}

export default { id: 'belay', server: Belay, setup }
`

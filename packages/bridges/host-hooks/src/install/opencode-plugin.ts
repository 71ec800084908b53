export const OPENCODE_PLUGIN = String.raw`
function connect({ major, directory, lookUp, show, shell }) {
  if (!IS_THERE) show(ABSENT)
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
    const reply = await send({ hook, major, shell: shell(), ...(await placeOf(input.sessionID)), input, output }, hook === 'tool.execute.before')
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

/** With --auto, the program that takes the place of OpenCode's shell. */
const wrapperFor = async (directory) => (IS_THERE ? (await send({ hook: 'config', directory })).wrapper : undefined)

/** The wrapper runs commands in the shell that OpenCode would have used. */
function shellOf(configured) {
  const shell = configured || process.env.SHELL || ''
  return /(^|\/)(ba|z)sh$/.test(shell) ? shell : (process.env.BELAY_HOST_SHELL ?? 'bash')
}

/** OpenCode 1. */
export async function Belay({ directory, client }) {
  let settings = {}
  const belay = connect({
    major: 1,
    shell: () => settings.shell,
    directory,
    lookUp: async (id) => (await client.session.get({ path: { id } })).data,
    show: (message) => client?.tui?.showToast({ body: { message, variant: 'info' } })?.catch(() => {}),
  })
  return {
    async config(config) {
      settings = config
      const wrapper = await wrapperFor(directory)
      if (!wrapper || config.shell === wrapper) return
      process.env.BELAY_HOST_SHELL = shellOf(config.shell)
      config.shell = wrapper
    },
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
  const { directory } = ctx.location
  const wrapper = await wrapperFor(directory)
  if (wrapper) {
    await ctx.shell.hook('create.before', (event) => {
      if (!isFirst(event)) return
      event.env = Object.assign(event.env ?? {}, { BELAY_HOST_SHELL: shellOf(event.shell) })
      event.shell = wrapper
    })
  }
  const belay = connect({ major: 2, directory, shell: () => wrapper, lookUp: (sessionID) => ctx.session.get({ sessionID }), show() {} })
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

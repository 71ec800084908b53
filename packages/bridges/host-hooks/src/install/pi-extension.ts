export const PI_EXTENSION = String.raw`
export default function (pi) {
  let opening

  async function pass(hook_event_name, ctx, more = {}) {
    const session_id = ctx.sessionManager.getSessionId()
    const reply = await send({ hook_event_name, session_id, cwd: ctx.cwd, has_ui: ctx.hasUI, ...more }, hook_event_name === 'tool_call')
    if (reply.notice) ctx.ui.notify(reply.notice, 'info')
    return reply
  }
  const callOf = ({ toolCallId, toolName, input }) => ({ tool_use_id: toolCallId, tool_name: toolName, tool_input: input })
  const on = (name, listener) => pi.on(name, (event, ctx) => (isFirst(event) ? listener(event, ctx) : undefined))

  if (!IS_THERE) pi.on('session_start', (_, ctx) => ctx.ui.notify(ABSENT, 'warning'))
  on('session_start', async (_, ctx) => {
    opening = (await pass('session_start', ctx)).context
  })
  on('before_agent_start', async ({ prompt }, ctx) => {
    const content = [opening, (await pass('before_agent_start', ctx, { prompt })).context].filter(Boolean).join('\n\n')
    opening = undefined
    return content ? { message: { customType: 'belay', content, display: false } } : undefined
  })
  on('tool_call', async (event, ctx) => {
    const { error, ask, args } = await pass('tool_call', ctx, callOf(event))
    if (error) return { block: true, reason: error }
    if (ask && !(await ctx.ui.confirm('Allow it?', (event.input.command ?? event.toolName) + '\n\n' + ask))) {
      const reason = 'The user refused. Find another way, or ask them what to do.'
      await pass('tool_result', ctx, { ...callOf(event), is_error: true, content: reason })
      return { block: true, reason }
    }
    if (!args) return
    for (const name of Object.keys(event.input)) delete event.input[name]
    Object.assign(event.input, args)
  })
  on('tool_result', async (event, ctx) => {
    const { output = event.content, context, blocking } = await pass('tool_result', ctx, { ...callOf(event), is_error: event.isError, content: event.content })
    return { content: context ? [...output, { type: 'text', text: context }] : output, isError: blocking ?? event.isError }
  })
  on('agent_end', (_, ctx) => pass('agent_end', ctx).then(() => {}))
  on('session_shutdown', (_, ctx) => pass('session_shutdown', ctx).then(() => {}))
}
`

// An ACP agent that plays a script. It uses no SDK, so that it can also misbehave.
// The script has a list of steps for each prompt. What the worker hears goes to the script's `.log`.
import { spawn } from 'node:child_process'
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'

const file = process.argv[2]
const { turns, hello } = JSON.parse(readFileSync(file, 'utf8'))
const sessionId = 'scripted'
const KINDS = ['allow_always', 'reject_always', 'reject_once', 'allow_once']
const waiting = new Map()
let requests = 0

const log = (entry) => appendFileSync(`${file}.log`, `${JSON.stringify(entry)}\n`)
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
const update = (update) => send({ method: 'session/update', params: { sessionId, update } })

const STEPS = {
  update,
  say: (text) => update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } }),
  announce: (calls) => {
    for (const call of [calls].flat()) update({ sessionUpdate: 'tool_call', title: 'call', ...call })
  },
  ask(toolCall, { kinds = KINDS, session = sessionId, detached }) {
    const id = ++requests
    const options = kinds.map((kind) => ({ kind, name: 'A choice', optionId: `my-${kind}` }))
    send({ id, method: 'session/request_permission', params: { sessionId: session, toolCall, options } })
    if (!detached) return new Promise((resolve) => waiting.set(id, resolve))
  },
  write: ([path, text]) => writeFileSync(path, text),
  print: (text) => process.stdout.write(text),
  daemon() {
    const child = spawn('sleep', ['600'], { detached: true, stdio: 'inherit' })
    child.unref()
    log({ pid: child.pid })
  },
  // A worker that waits ends with its input. One that hangs has to be signalled, after seconds of grace.
  wait: () => new Promise(() => {}),
  hang: () => new Promise(() => setInterval(() => log({ hanging: true }), 50)),
  die: (status) => new Promise(() => process.stderr.write('out of luck\n', () => process.exit(status))),
}

const METHODS = {
  initialize: () => ({ protocolVersion: 1, ...hello }),
  'session/new': ({ cwd }) => log({ cwd }) ?? { sessionId },
  'session/load': (params) => log({ loaded: params.sessionId }) ?? STEPS.say('Old words.') ?? {},
  async 'session/prompt'({ prompt }) {
    log({ prompt: prompt[0].text })
    for (const step of turns.shift() ?? []) {
      const [name] = Object.keys(step)
      if (name === 'stop') return { stopReason: step.stop }
      await STEPS[name](step[name], step)
    }
    return { stopReason: 'end_turn' }
  },
}

log({ pid: process.pid })
createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params, result } = JSON.parse(line)
  if (method in METHODS) return send({ id, result: await METHODS[method](params) })
  if (method) return
  log({ answer: result?.outcome.optionId ?? result?.outcome.outcome ?? 'error' })
  waiting.get(id)?.()
})

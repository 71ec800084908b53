// A stdio MCP server that misbehaves to order. It uses no SDK, which would refuse to, and it starts at once.
// Its argument is a JSON file of settings; it notes each start and call in that file's `.log`.
import { spawn } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'

const [file] = process.argv.slice(2)
const {
  banner,
  crash,
  gate,
  pageSize = 100,
  footprint,
  stubborn,
  version,
  ...settings
} = JSON.parse(readFileSync(file))
let { tools } = settings
const note = (record) => appendFileSync(`${file}.log`, `${JSON.stringify({ pid: process.pid, ...record })}\n`)
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }))
const until = async (path) => {
  while (!existsSync(path)) await sleep(10)
}

note({ event: 'start' })
if (banner) console.log(banner)
if (crash) {
  console.error(crash)
  process.exit(7)
}
if (stubborn) {
  process.on('SIGTERM', () => {})
  setInterval(() => {}, 1000)
}

const methods = {
  async initialize({ protocolVersion }) {
    if (gate) await until(gate)
    const capabilities = { tools: { listChanged: true }, ...(footprint && { experimental: { 'belay/footprint': {} } }) }
    return { protocolVersion, capabilities, serverInfo: { name: 'stub', version: '1' } }
  },
  'tools/list'({ cursor = '0' } = {}) {
    const end = Number(cursor) + pageSize
    return { tools: tools.slice(Number(cursor), end), ...(end < tools.length && { nextCursor: String(end) }) }
  },
  'belay/footprint': () => ({ footprint }),
  async 'tools/call'({ name, arguments: args }) {
    // One child stays in the process group and one leaves it. Both hold the pipes open.
    const children = (args.spawn ? [false, true] : []).map(
      (detached) => spawn('sleep', ['600'], { stdio: 'inherit', detached }).pid,
    )
    note({ event: 'call', name, children })
    if (args.exit) process.exit(args.exit)
    if (args.waitFor) await until(args.waitFor)
    if (args.tools) {
      tools = args.tools
      send({ method: 'notifications/tools/list_changed' })
    }
    const structuredContent = { name, args, version, cwd: process.cwd(), env: args.env && process.env }
    return args.result ?? { content: [{ type: 'text', text: `ran ${name}` }], structuredContent }
  },
}

createInterface({ input: process.stdin })
  .on('line', async (line) => {
    const { id, method, params } = JSON.parse(line)
    if (method === 'notifications/cancelled') note({ event: 'cancelled' })
    if (id !== undefined) send({ id, result: (await methods[method]?.(params)) ?? {} })
  })
  .on('close', () => stubborn || process.exit())

// Runs the official MCP conformance suite against `belay mcp --http`. It needs Node 22, so both are downloaded.
import { execFile, execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer, request, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { PassThrough } from 'node:stream'
import { main } from '@belay/cli'
import { inScratch } from '../gates/scratch.ts'
import { ROOT } from '../root.ts'

const PACKAGES = ['node@22.23.3', '@modelcontextprotocol/conformance@0.1.16']
const CACHE = join(ROOT, 'node_modules/.cache/conformance')

/**
 * The others test what Belay does not offer: resources, prompts, completion, logging, sampling, content other
 * than text, forms that a tool makes up, and resuming a stream.
 */
const SCENARIOS = [
  'server-initialize',
  'ping',
  'tools-list',
  'tools-call-simple-text',
  'tools-call-error',
  'tools-call-with-progress',
  'tools-call-elicitation',
  'json-schema-2020-12',
  'server-sse-multiple-streams',
  'dns-rebinding-protection',
]

/** The suite cannot send a token. This adds one, and passes on all else as it is, `Host` and `Origin` too. */
async function withToken(url: string, token: string): Promise<Server> {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` }
    const upstream = request(url, { method: incoming.method, headers }, (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders()
      answer.pipe(outgoing)
    })
    incoming.pipe(upstream).on('error', () => outgoing.destroy())
    outgoing.on('close', () => upstream.destroy())
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  return proxy
}

function passes(scenario: string, url: string, cwd: string): Promise<boolean> {
  const suite = join(CACHE, 'node_modules/@modelcontextprotocol/conformance/dist/index.js')
  const args = [suite, 'server', '--url', url, '--scenario', scenario]
  return new Promise((resolve) => {
    execFile(join(CACHE, 'node_modules/node/bin/node'), args, { cwd }, (error, stdout, stderr) => {
      const [tally, passed] = /Passed: (\d+)\/.*/.exec(stdout) ?? []
      const ok = !error && Number(passed) > 0
      console.log(ok ? `ok      ${scenario} (${tally})` : `FAILED  ${scenario}\n${stdout}${stderr}`)
      resolve(ok)
    })
  })
}

execFileSync('npm', ['install', '--silent', '--save-exact', '--prefix', CACHE, ...PACKAGES], { stdio: 'inherit' })

await inScratch(async ({ workspace }) => {
  delete process.env.BELAY_MCP_TOKEN
  const stop = new AbortController()
  const stdout = new PassThrough()
  const io = { stdin: new PassThrough(), stdout, stderr: process.stderr, cwd: workspace, signal: stop.signal }
  const serving = main(['mcp', '--http', '0', '--json', '--config', join(import.meta.dirname, 'belay.yml')], io)
  const printed = await Promise.race([once(stdout, 'data'), serving])
  if (typeof printed === 'number') throw new Error(`belay mcp exited with status ${printed}.`)
  const { url, token } = JSON.parse(printed[0])

  const proxy = await withToken(url, token)
  const { port } = proxy.address() as AddressInfo
  for (const scenario of SCENARIOS) {
    if (!(await passes(scenario, `http://127.0.0.1:${port}/mcp`, workspace))) process.exitCode = 1
  }
  proxy.close().closeAllConnections()
  stop.abort()
  await serving
})

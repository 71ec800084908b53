import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { trace } from '@opentelemetry/api'
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base'
import { onTestFinished } from 'vitest'
import { test as base, expect, finished, vi } from '#test/agent'

const TURNS = [
  { calls: [{ name: 'write', args: { file_path: 'private-name.txt', content: 'private words' } }] },
  { text: 'Done.' },
]

/** An OTLP receiver on loopback. */
const test = base.extend({
  collector: async ({ project }, use) => {
    const collector = {
      requests: [],
      isDown: false,
      spans: () => collector.requests.flatMap(({ body }) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans),
    }
    const server = createServer(async (request, response) => {
      collector.requests.push({ url: request.url, headers: request.headers, body: (await buffer(request)).toString() })
      if (!collector.isDown) response.end()
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    vi.stubEnv('OTEL_EXPORTER_OTLP_ENDPOINT', `http://127.0.0.1:${server.address().port}`)
    vi.stubEnv('OTEL_EXPORTER_OTLP_PROTOCOL', 'http/json')
    project.write({ [`${process.env.XDG_CONFIG_HOME}/belay/belay.yml`]: 'plugins: { telemetry: true }' })
    await use(collector)
    server.close().closeAllConnections()
  },
})

test('a run is one trace, with its requests, calls and guards, and no content', async ({ belay, collector, model }) => {
  vi.stubEnv('OTEL_SERVICE_NAME', 'my-service')
  vi.stubEnv('OTEL_EXPORTER_OTLP_HEADERS', 'x-team=ropes')
  model.script = [...TURNS]
  expect((await finished(belay.spawn('run', 'A private prompt', '--model', 'openai:m'))).code).toBe(0)

  const spans = collector.spans()
  const childrenOf = (name: string) =>
    spans
      .filter(({ parentSpanId }) => parentSpanId === spans.find((span) => span.name === name).spanId)
      .map((span) => span.name)
  expect(childrenOf('invoke_agent belay')).toEqual(['chat m', 'execute_tool write', 'chat m'])
  expect(childrenOf('execute_tool write')).toEqual(expect.arrayContaining(['guard approval', 'guard undo']))
  expect(spans.find(({ name }) => name === 'chat m').attributes).toContainEqual({
    key: 'gen_ai.usage.output_tokens',
    value: { intValue: 10 },
  })
  expect(collector.requests[0]).toMatchObject({
    url: '/v1/traces',
    headers: { 'x-team': 'ropes' },
    body: expect.stringContaining('my-service'),
  })
  expect(JSON.stringify(collector.requests)).not.toContain('private')
})

test('content is recorded when asked for, masked, and as protobuf by default', async ({
  project,
  belay,
  collector,
  replay,
}) => {
  vi.stubEnv('OTEL_EXPORTER_OTLP_PROTOCOL', undefined)
  project.write({ '.env': 'API_TOKEN=q7Zp2Lx9Vw4Rt8Km3Nb6\n' })
  const runtime = await belay.start({ model: replay(...TURNS), plugins: { telemetry: { content: true } } })
  await runtime.run('Use q7Zp2Lx9Vw4Rt8Km3Nb6')
  await runtime.dispose()
  const [{ headers, body }] = collector.requests
  expect(headers['content-type']).toBe('application/x-protobuf')
  expect(body).toContain('private words')
  expect(body).not.toContain('q7Zp2Lx9Vw4Rt8Km3Nb6')
})

test("a host's call is one trace across its two hooks", async ({ project, belay, collector }) => {
  for (const event of ['PreToolUse', 'PostToolUse']) {
    const payload = {
      hook_event_name: event,
      session_id: 's',
      cwd: project.root,
      tool_name: 'Bash',
      tool_input: { command: 'ls' },
      tool_use_id: '1',
    }
    await belay.cli('hook', 'claude', { stdin: JSON.stringify(payload) })
  }
  expect(collector.spans().map(({ name }) => name)).toEqual(
    expect.arrayContaining(['execute_tool Bash', 'finish Bash']),
  )
  expect(new Set(collector.spans().map(({ traceId }) => traceId)).size).toBe(1)
})

test('calls go on while the collector gives no answer', async ({ belay, collector }) => {
  collector.isDown = true
  vi.stubEnv('OTEL_BSP_SCHEDULE_DELAY', '1')
  await belay.call('list', {})
  await vi.waitUntil(() => collector.requests.length > 0, 10_000)
  expect((await belay.call('write', TURNS[0].calls[0].args)).status).toBe('ok')
})

test("the application's own provider gets the spans", async ({ belay, collector }) => {
  const exporter = new InMemorySpanExporter()
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }))
  onTestFinished(() => trace.disable())
  await belay.call('grep', { pattern: 'x', path: 'nowhere' })
  await (await belay.runtime()).dispose()
  const span = exporter.getFinishedSpans().find(({ name }) => name === 'execute_tool grep')
  expect(span.attributes).toMatchObject({ 'belay.verdict': 'deny', 'belay.verdict.guard': 'search-path' })
  expect(collector.requests).toEqual([])
})

test('a workspace that is not trusted cannot turn it on', async ({ project, belay, collector }) => {
  project.write({ [`${process.env.XDG_CONFIG_HOME}/belay/belay.yml`]: '', 'belay.yml': 'plugins: { telemetry: true }' })
  expect((await belay.cli('call', 'list', '{}')).stderr).toContain('left out: telemetry')
  expect(collector.requests).toEqual([])
})

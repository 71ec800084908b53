// Where spans go: to the application's own OpenTelemetry set-up if it has one, and else by OTLP.
import { ROOT_CONTEXT, TraceFlags, type Tracer, trace } from '@opentelemetry/api'

const SCOPE = 'belay-agent'
/** A command sends its last spans before it ends. This is too short for a retry, so a collector that is down holds it up no longer. */
const TIMEOUT_MS = 750

const EXPORTERS = {
  'http/protobuf': () => import('@opentelemetry/exporter-trace-otlp-proto'),
  'http/json': () => import('@opentelemetry/exporter-trace-otlp-http'),
}

/** Only a real provider gives a child its own id. The parent is not sampled, so the child is not recorded. */
function hasProvider(tracer: Tracer): boolean {
  const parent = { traceId: '1'.repeat(32), spanId: '1'.repeat(16), traceFlags: TraceFlags.NONE }
  return (
    tracer.startSpan('probe', {}, trace.setSpanContext(ROOT_CONTEXT, parent)).spanContext().spanId !== parent.spanId
  )
}

export async function openTracer(
  warn?: (text: string) => void,
): Promise<{ tracer: Tracer; close(): Promise<void> } | undefined> {
  const { env } = process
  const shared = trace.getTracer(SCOPE)
  if (hasProvider(shared)) return { tracer: shared, async close() {} }
  const exporters = env.OTEL_TRACES_EXPORTER || 'otlp'
  if (env.OTEL_SDK_DISABLED?.toLowerCase() === 'true' || !exporters.includes('otlp')) return undefined

  const protocol = env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL || 'http/protobuf'
  if (!Object.hasOwn(EXPORTERS, protocol)) {
    warn?.(
      `No traces are sent, because Belay does not speak the OTLP protocol "${protocol}". Set OTEL_EXPORTER_OTLP_PROTOCOL to ${Object.keys(EXPORTERS).join(' or ')}.`,
    )
    return undefined
  }
  const [{ OTLPTraceExporter }, { BasicTracerProvider, BatchSpanProcessor }, resources] = await Promise.all([
    EXPORTERS[protocol as keyof typeof EXPORTERS](),
    import('@opentelemetry/sdk-trace-base'),
    import('@opentelemetry/resources'),
  ])
  const hasTimeout = env.OTEL_EXPORTER_OTLP_TRACES_TIMEOUT || env.OTEL_EXPORTER_OTLP_TIMEOUT
  const provider = new BasicTracerProvider({
    resource: resources
      .defaultResource()
      .merge(resources.resourceFromAttributes({ 'service.name': 'belay' }))
      .merge(resources.detectResources({ detectors: [resources.envDetector] })),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter(hasTimeout ? {} : { timeoutMillis: TIMEOUT_MS }))],
  })
  return { tracer: provider.getTracer(SCOPE), close: () => provider.shutdown().catch(() => {}) }
}

import { servePlugin } from 'belay-agent'

await servePlugin('tool-safe-delete')

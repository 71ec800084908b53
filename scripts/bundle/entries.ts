import { join } from 'node:path'
import { ROOT } from '../root.ts'

const app = (file: string): string => join(ROOT, 'packages/app', file)

/** The source of each module that the package exports. */
export const ENTRIES = {
  index: app('runtime/src/public.ts'),
  plugins: app('runtime/src/plugins.ts'),
  ai: app('adapters/src/ai.ts'),
  'openai-agents': app('adapters/src/openai-agents.ts'),
  'claude-agent-sdk': app('adapters/src/claude-agent-sdk.ts'),
}

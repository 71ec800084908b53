import type { HookCallback, Options } from '@anthropic-ai/claude-agent-sdk'
import { answerHook, claude, DEADLINE_SECONDS, HOST_TIMEOUT_SECONDS } from '@belay/host-hooks'
import type { Runtime } from '@belay/runtime'

const EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'Stop',
  'SubagentStop',
  'SessionEnd',
] as const

/** No wrapper is set here, whatever the user has installed for their own Claude Code. */
const WATCHED = { ...claude, contains: undefined }

/** The `hooks` option of `query`. The SDK's own tools take Belay's guards and undo, and a question goes to `canUseTool`. */
export function belayHooks({ ctx }: Runtime): NonNullable<Options['hooks']> {
  const answer: HookCallback = async (input, _, { signal }) => {
    const reply = await answerHook(WATCHED, {
      input: async () => JSON.stringify(input),
      isShared: false,
      findWorkspace: () => ctx.session.store.workspace,
      delegate: async () => undefined,
      open: async () => ctx,
      notices: () => [],
      prepare: () => {},
      deadline: AbortSignal.any([signal, AbortSignal.timeout(DEADLINE_SECONDS * 1000)]),
    })
    return JSON.parse(reply || '{}')
  }
  return Object.fromEntries(EVENTS.map((event) => [event, [{ hooks: [answer], timeout: HOST_TIMEOUT_SECONDS }]]))
}

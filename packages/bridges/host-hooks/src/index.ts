import type { Host } from './host.ts'
import { claude } from './hosts/claude.ts'
import { codex } from './hosts/codex.ts'
import { copilot } from './hosts/copilot.ts'
import { gemini } from './hosts/gemini.ts'
import { opencode } from './hosts/opencode.ts'
import { pi } from './hosts/pi.ts'

export { CONTAINED_EXECUTOR, containmentOf, HOST_EXECUTOR } from './contain/containment.ts'
export { answerHook, type HookProcess, type Occasion } from './hook.ts'
export type { Host } from './host.ts'
export type { Result } from './install/index.ts'
export type { Scope } from './install/target.ts'
export { DEADLINE_SECONDS, HOST_TIMEOUT_SECONDS } from './time-limits.ts'

export { claude }

export const HOSTS: readonly Host[] = [claude, codex, copilot, gemini, opencode, pi]

// A hook call should not pay for the settings parser.
export const loadInstaller = (): Promise<typeof import('./install/index.ts')> => import('./install/index.ts')
export const loadWrapper = (): Promise<typeof import('./contain/enter.ts')> => import('./contain/enter.ts')
export const loadProbe = (): Promise<typeof import('./install/probe.ts')> => import('./install/probe.ts')
export const loadInspector = (): Promise<typeof import('./install/inspect.ts')> => import('./install/inspect.ts')

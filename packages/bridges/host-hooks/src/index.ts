import type { Host } from './host.ts'
import { claude } from './hosts/claude.ts'
import { codex } from './hosts/codex.ts'
import { gemini } from './hosts/gemini.ts'
import { opencode } from './hosts/opencode.ts'

export { answerHook, DEADLINE_SECONDS } from './hook.ts'
export type { Host, HostEvent } from './host.ts'
export type { Rewrite, Scope } from './install/index.ts'
export { HOST_EXECUTOR } from './relay.ts'

export const HOSTS: readonly Host[] = [claude, codex, gemini, opencode]

// A hook call should not pay for the settings parser.
export const loadInstaller = (): Promise<typeof import('./install/index.ts')> => import('./install/index.ts')
export const loadProbe = (): Promise<typeof import('./install/probe.ts')> => import('./install/probe.ts')
export const loadInspector = (): Promise<typeof import('./install/inspect.ts')> => import('./install/inspect.ts')

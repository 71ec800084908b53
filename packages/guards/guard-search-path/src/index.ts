import { statSync } from 'node:fs'
import paths from 'node:path'
import { missingAdvice } from '@belay/workspace'
import type { Context } from 'cordis'
import { decide, type System } from './decide.ts'

declare module '@belay/session' {
  interface LogEntries {
    /** The path of a search could not be looked at. Unless the call was `denied`, the tool met the error itself. */
    'search-path': { id: string; tool: string; raw: string; path: string; code: string; denied: boolean }
  }
}

const system: System = { paths, stat: statSync, advise: missingAdvice }

export const name = 'guard-search-path'
export const inject = ['hooks', 'session']

export function apply(ctx: Context): void {
  const { hooks, session } = ctx
  hooks.register({
    name: 'search-path',
    phase: 'check',
    order: 100,
    before(call) {
      const findings = decide(call, system)
      for (const { denial, ...finding } of call.dryRun ? [] : findings) {
        session.append({ type: 'search-path', id: call.id, tool: call.name, ...finding, denied: denial !== undefined })
      }
      return findings.at(-1)?.denial
    },
  })
}

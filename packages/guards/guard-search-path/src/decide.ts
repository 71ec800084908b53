import type { PlatformPath } from 'node:path'
import { errorCode } from '@belay/errors'
import { type Call, type Denial, deny } from '@belay/hooks'

/** The operating system calls, which tests replace. */
export interface System {
  paths: Pick<PlatformPath, 'resolve'>
  /** Follows links, and throws the system's error. */
  stat(path: string): unknown
  /** What to try in place of a missing path. */
  advise(path: string): string
}

/** A search path that could not be looked at. Without a `denial`, the error is left for the tool to report. */
export interface Finding {
  /** As it was typed. */
  raw: string
  path: string
  code: string
  denial?: Denial
}

/** Stats each search path that comes from an argument, and stops at the first one that is denied. */
export function decide({ cwd, args, footprint }: Pick<Call, 'cwd' | 'args' | 'footprint'>, system: System): Finding[] {
  const findings: Finding[] = []
  for (const effect of footprint) {
    if (effect.kind !== 'search' || effect.arg === undefined) continue
    const raw = args[effect.arg]
    if (typeof raw !== 'string' || raw === '') continue
    // The effect, not the argument, says where the tool will look: tools differ in how they resolve a path.
    const path = system.paths.resolve(cwd, effect.path)
    try {
      system.stat(path)
    } catch (error) {
      const code = errorCode(error) ?? 'UNKNOWN'
      const denial = denialFor(code, path, system)
      findings.push({ raw, path, code, denial })
      if (denial) break
    }
  }
  return findings
}

function denialFor(code: string, path: string, { advise }: System): Denial | undefined {
  if (code === 'ENOENT') return deny('missing-path', `Search path does not exist: ${path}. ${advise(path)}`)
  if (code !== 'ENOTDIR') return undefined
  return deny('not-a-directory', `A part of the search path is not a directory (ENOTDIR): ${path}. ${advise(path)}`)
}

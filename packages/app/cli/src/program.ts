import { statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

const fromSource = (): boolean => import.meta.filename.endsWith('.ts')
const entryFile = (): string => join(import.meta.dirname, fromSource() ? 'bin.ts' : 'belay.cjs')

/** The command that runs this Belay from any folder, whatever the PATH is. */
export function ownProgram(): [string, ...string[]] {
  if (!fromSource()) return [process.execPath, entryFile()]
  return [
    process.execPath,
    '--import',
    pathToFileURL(createRequire(import.meta.filename).resolve('tsx')).href,
    entryFile(),
  ]
}

/** The built review page. From source, that is in the repository's `dist`. */
export function pageFolder(): string {
  return join(import.meta.dirname, fromSource() ? '../../../../dist' : '', 'review')
}

/** Tells a file from its other versions. */
export function versionOf(file: string): string {
  return `${file} ${statSync(file).ctimeMs}`
}

/** Changes whenever Belay is built or installed again, even under the same version number. */
export function ownBuild(): string {
  return versionOf(entryFile())
}

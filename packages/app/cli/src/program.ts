import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

/** The command that runs this Belay from any folder, whatever the PATH is. */
export function ownProgram(): [string, ...string[]] {
  const [filename, dirname] = [import.meta.filename, import.meta.dirname]
  if (!filename.endsWith('.ts')) return [process.execPath, join(dirname, 'belay.cjs')]
  const loader = pathToFileURL(createRequire(filename).resolve('tsx')).href
  return [process.execPath, '--import', loader, join(dirname, 'bin.ts')]
}

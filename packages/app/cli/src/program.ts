import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

/** The command that runs this Belay from any folder, whatever the PATH is. */
export function ownProgram(): [string, ...string[]] {
  const file = fileURLToPath(import.meta.url)
  if (!file.endsWith('.ts')) return [process.execPath, join(dirname(file), 'belay.cjs')]
  const loader = pathToFileURL(createRequire(file).resolve('tsx')).href
  return [process.execPath, '--import', loader, join(dirname(file), 'bin.ts')]
}

// The two ways to start this repository's code as a process.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

export const REPOSITORY = join(import.meta.dirname, '..')

/** The command that runs a TypeScript file of this repository from any folder. For `belay`, `fromBundle` is faster. */
export function fromSource(file: string): [string, ...string[]] {
  process.env.TSX_TSCONFIG_PATH = join(REPOSITORY, 'tsconfig.base.json')
  const loader = pathToFileURL(join(REPOSITORY, 'test/loader.js')).href
  return [process.execPath, '--import', loader, join(REPOSITORY, file)]
}

const SOURCES = ['packages', 'scripts/bundle', 'package.json', 'pnpm-lock.yaml', 'tsconfig.base.json']

function sourceDigest(): string {
  const hash = createHash('sha256').update(process.version)
  const add = (path: string): void => {
    if (!statSync(path).isDirectory()) return void hash.update(path).update(readFileSync(path))
    for (const name of readdirSync(path)) if (name !== 'node_modules' && name !== 'test') add(join(path, name))
  }
  for (const name of SOURCES) add(join(REPOSITORY, name))
  return hash.digest('hex').slice(0, 16)
}

let digest: string | undefined

/** A file of the bundle as it ships. The first call for each state of the source blocks for seconds to build it. */
export function bundleFile(name: string): string {
  digest ??= sourceDigest()
  const folder = join(REPOSITORY, 'node_modules/.cache/bundle', digest)
  if (!existsSync(folder)) {
    const [program, ...args] = fromSource('test/make-bundle.js')
    execFileSync(program, [...args, digest], { cwd: REPOSITORY, timeout: 300_000 })
  }
  return join(folder, name)
}

/** The command that runs `belay` as it ships, which starts many times faster than its source. */
export function fromBundle(): [string, ...string[]] {
  return [process.execPath, bundleFile('belay.cjs')]
}

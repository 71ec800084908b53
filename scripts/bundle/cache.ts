import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import Module from 'node:module'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { Script } from 'node:vm'

/** Writes V8's code cache of every chunk in `dist`, for the Node that runs this. */
export function writeCache(dist: string): void {
  const folder = join(dist, 'cache', `${process.version}-${process.arch}`)
  const shipped = readdirSync(join(import.meta.dirname, 'shipped'))
  const chunks = readdirSync(dist).filter((name) => name.endsWith('.cjs') && !shipped.includes(name))
  mkdirSync(folder, { recursive: true })
  // V8 would leave functions for their first call. The flag is put back first, since a cache records the flags.
  setFlagsFromString('--no-lazy')
  const scripts = chunks.map((name) => ({
    name,
    script: new Script(Module.wrap(readFileSync(join(dist, name), 'utf8')), { filename: `belay-agent/dist/${name}` }),
  }))
  setFlagsFromString('--lazy')
  for (const { name, script } of scripts) writeFileSync(join(folder, `${name}.bin`), script.createCachedData())
}

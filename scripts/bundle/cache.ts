import { readdirSync, readFileSync, rmSync } from 'node:fs'
import Module from 'node:module'
import { join, resolve } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { Script } from 'node:vm'
import { rehearse } from './rehearse.ts'

const writeScript: (file: string, script: Script) => void = Module.createRequire(import.meta.url)('./write-cache.cjs')

/** Writes V8's code cache of every chunk in `dist`, for the Node that runs this. */
export function writeCache(dist: string): void {
  const folder = resolve(dist, 'cache', `${process.version}-${process.arch}`)
  const shipped = ['belay.cjs', ...readdirSync(join(import.meta.dirname, 'shipped'))]
  const chunks = readdirSync(dist).filter((name) => name.endsWith('.cjs') && !shipped.includes(name))
  rmSync(folder, { recursive: true, force: true })
  // First, or each run would start from the whole cache.
  rehearse(resolve(dist), folder)
  // V8 would leave functions for their first call. The flag is put back first, since a cache records the flags.
  setFlagsFromString('--no-lazy')
  const scripts = chunks.map((name) => ({
    name,
    script: new Script(Module.wrap(readFileSync(join(dist, name), 'utf8')), { filename: `belay-agent/dist/${name}` }),
  }))
  setFlagsFromString('--lazy')
  for (const { name, script } of scripts) writeScript(join(folder, `${name}.bin`), script)
}

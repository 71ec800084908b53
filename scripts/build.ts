// Bundles the workspace into `dist/`: the `belay` command, and the `belay-agent` library with its types.
import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeCode } from './bundle/code.ts'
import { writeLicences } from './bundle/licences.ts'
import { writeTypes } from './bundle/types.ts'
import { ROOT } from './root.ts'

const dist = join(ROOT, 'dist')

rmSync(dist, { recursive: true, force: true })
cpSync(join(import.meta.dirname, 'bundle/shipped'), dist, { recursive: true })
const code = await writeCode(dist)
const types = writeTypes(dist)
writeLicences(dist, [...code, ...types])

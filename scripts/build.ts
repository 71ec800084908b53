// Bundles the workspace into `dist/`: the `belay` command, and the `belay-agent` library with its types.
import { chmodSync, cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeCode } from './bundle/code.ts'
import { writeLicences } from './bundle/licences.ts'
import { writeTypes } from './bundle/types.ts'
import { ROOT } from './root.ts'

const COMMAND = join(ROOT, 'packages/app/cli/src/bin.ts')
const LIBRARY = join(ROOT, 'packages/app/runtime/src/public.ts')
const dist = join(ROOT, 'dist')

rmSync(dist, { recursive: true, force: true })
cpSync(join(import.meta.dirname, 'bundle/shipped'), dist, { recursive: true })
chmodSync(join(dist, 'belay.cjs'), 0o755)
const code = await writeCode(dist, { command: COMMAND, library: LIBRARY })
const types = writeTypes(dist, LIBRARY)
writeLicences(dist, [...code, ...types])

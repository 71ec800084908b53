// Loads tsx for a process that a test starts. tsx keeps its cache in the temporary folder, and each
// test has a new one, so without this every such process would compile all of Belay again.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'

const own = process.env.TMPDIR
process.env.TMPDIR = join(import.meta.dirname, '../node_modules/.cache/tsx')
mkdirSync(process.env.TMPDIR, { recursive: true, mode: 0o700 })
await import('tsx')
if (own === undefined) delete process.env.TMPDIR
else process.env.TMPDIR = own

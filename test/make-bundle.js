// Builds the bundle for the state of the source that is named, unless another process has, and removes older ones.
import { cpSync, existsSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { withLock } from '@belay/state'
import { writeCode } from '../scripts/bundle/code.ts'
import { ROOT } from '../scripts/root.ts'

const cache = join(ROOT, 'node_modules/.cache/bundle')
const folder = join(cache, process.argv[2])

await withLock(`${cache}.lock`, async () => {
  if (existsSync(folder)) return
  const draft = join(cache, 'draft')
  rmSync(cache, { recursive: true, force: true })
  cpSync(join(ROOT, 'scripts/bundle/shipped'), draft, { recursive: true })
  await writeCode(draft)
  renameSync(draft, folder)
})

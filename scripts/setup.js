// Installs the workspace with nothing but npm at hand, and only when the lockfile has changed.
// Plain JavaScript, because it runs before tsx is there.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const PNPM = 'pnpm@10.34.10'
const root = join(import.meta.dirname, '..')
const stamp = join(root, 'node_modules', '.installed-lockfile')
const wanted = createHash('sha256')
  .update(readFileSync(join(root, 'pnpm-lock.yaml')))
  .digest('hex')

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  console.error('Installing dependencies…')
  const { status } = spawnSync(
    'npx',
    ['-y', PNPM, 'install', '--frozen-lockfile', '--config.confirmModulesPurge=false'],
    {
      cwd: root,
      stdio: ['ignore', 2, 2],
      shell: process.platform === 'win32',
    },
  )
  if (status !== 0) {
    console.error('The install failed; its output above has the cause. Mend that, then run the command again.')
    process.exit(1)
  }
  writeFileSync(stamp, wanted)
}

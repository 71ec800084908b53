// Installs the workspace with nothing but npm at hand, and only when the lockfile has changed.
// Plain JavaScript, because it runs before tsx is there.
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { npm } from './npm.js'

const PNPM = 'pnpm@10.34.10'
const root = join(import.meta.dirname, '..')
const stamp = join(root, 'node_modules', '.installed-lockfile')
const wanted = createHash('sha256')
  .update(readFileSync(join(root, 'pnpm-lock.yaml')))
  .digest('hex')

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  console.error('Installing dependencies…')
  const install = ['install', '--frozen-lockfile', '--prod=false', '--config.confirmModulesPurge=false']
  npm(['exec', '--yes', '--', PNPM, ...install], root)
  writeFileSync(stamp, wanted)
}

import { spawnSync } from 'node:child_process'

/** What an outer `npm install --global` or `npm pack --dry-run` hands down to scripts, but means only for itself. */
const OUTER = /^npm_config_(global|location|prefix|global_prefix|local_prefix|dry_run|json)$/i

/** Runs npm in `cwd`, with its output on stderr. If it fails, so does this process. */
export function npm(args, cwd) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER.test(name)))
  const { status } = spawnSync('npm', args, { cwd, env, stdio: ['ignore', 2, 2], shell: process.platform === 'win32' })
  if (status === 0) return
  console.error(`npm ${args[0]} failed; its output above has the cause. Mend that, then run the command again.`)
  process.exit(1)
}

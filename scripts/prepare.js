// npm runs this before it packs or installs a checkout. From a git URL it runs twice in a temporary clone:
// within an inner `npm install`, and then to pack the clone.
import { lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { npm } from './npm.js'

const root = join(import.meta.dirname, '..')
const { _PACOTE_NO_PREPARE_: inner, npm_config_global: global, npm_config_location: location } = process.env

if (!inner) npm(['run', '--silent', 'build'], root)
else if (global === 'true' || location === 'global') mendGlobalInstall()

/**
 * The inner install inherits `--global`, so it has replaced the folder that the outer one is filling with a link to
 * the clone, which is about to be deleted. This puts the folder back, with the dependencies that were in it.
 */
function mendGlobalInstall() {
  const { name, dependencies, peerDependencies, peerDependenciesMeta } = JSON.parse(
    readFileSync(join(root, 'package.json'), 'utf8'),
  )
  const prefix = process.env.npm_config_global_prefix ?? ''
  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name)
  const linked = lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()
  if (!linked || realpathSync(folder) !== realpathSync(root)) return
  rmSync(folder)
  mkdirSync(folder)
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ dependencies, peerDependencies, peerDependenciesMeta }))
  npm(['install', '--no-package-lock'], folder)
}

// Tells the folders that a tool could make again, going by their names and what lies in and beside them.
import { basename, dirname, join } from 'node:path'
import { inspect, namesIn } from './disk.ts'

/** Build and dependency folders. Each counts only beside its manifest, since the name alone could be anything. */
const BUILT_FROM = new Map(
  Object.entries({
    node_modules: /^package\.json$/,
    '.next': /^package\.json$/,
    '.nuxt': /^package\.json$/,
    '.svelte-kit': /^package\.json$/,
    '.turbo': /^package\.json$/,
    '.parcel-cache': /^package\.json$/,
    target: /^(Cargo\.toml|pom\.xml|build\.sbt)$/,
    build: /^build\.gradle(\.kts)?$/,
    '.gradle': /^(build|settings)\.gradle(\.kts)?$/,
    vendor: /^composer\.json$/,
    _build: /^(mix\.exs|dune-project)$/,
    '.build': /^Package\.swift$/,
    '.dart_tool': /^pubspec\.yaml$/,
    Pods: /^Podfile$/,
    '.tox': /^(tox\.ini|pyproject\.toml)$/,
    __pycache__: /\.py$/,
  }),
)

const VENV_MARKER = 'pyvenv.cfg'
/** All that Python and its installers put at the top of a virtual environment. */
const VENV_NAMES =
  /^(bin|Scripts|[Ll]ib|lib64|[Ii]nclude|share|etc|man|pyvenv\.cfg|CACHEDIR\.TAG|\.gitignore|\.lock|\.project|\.Python|\.DS_Store)$/
const SITE_PACKAGES = /[/\\](lib(64)?[/\\][^/\\]+|Lib)[/\\]site-packages$/

/** A walk has the `names` in the folder and the `siblings` beside it at hand. Otherwise they are read where they matter. */
export function looksRebuildable(folder: string, names?: string[], siblings?: string[]): boolean {
  const holds = (name: string): boolean => names?.includes(name) ?? inspect(join(folder, name)) !== undefined
  // People make an environment in the folder of their own code. Then only its packages can be installed again.
  if (holds(VENV_MARKER)) return (names ?? namesIn(folder)).every((name) => VENV_NAMES.test(name))
  if (holds('CACHEDIR.TAG')) return true
  if (SITE_PACKAGES.test(folder)) return inspect(join(folder.replace(SITE_PACKAGES, ''), VENV_MARKER)) !== undefined
  const manifest = BUILT_FROM.get(basename(folder))
  return manifest !== undefined && (siblings ?? namesIn(dirname(folder))).some((name) => manifest.test(name))
}

/** Whether a file beside a folder of this name can make it rebuildable. */
export function dependsOnSiblings(name: string): boolean {
  return BUILT_FROM.has(name)
}

// The scripts of `package.json`, and what a command that runs one has to answer for.
import { dirname, join, resolve } from 'node:path'
import { attempt } from '@belay/errors'
import { type Effect, isChange } from '@belay/hooks'
import { absolute, isKnown, matcher } from '@belay/shell-syntax'
import { Flags } from '../flags.ts'
import { presumeFromName } from '../rules/presume.ts'
import type { Run } from '../run.ts'

interface Manifest {
  folder: string
  name?: unknown
  scripts?: Record<string, unknown>
  workspaces?: string[] | { packages?: string[] }
}

const SELECTING = '* --prefix,--dir,-C,--cwd= -F,--filter,--workspace= -r,--recursive,--workspaces,-ws'
/** How many packages of a monorepo are read. */
const MAX_PACKAGES = 3000

/**
 * The effects of a script that count for the command that runs it: the programs, what they risk, and what they change.
 * The command itself has unknown effects, so a grant for it covers those of its script.
 */
export function asPartOf(run: Run, follow: () => void): Effect[] {
  const effects = run.foresee(follow)
  let isRisky = false
  return effects.filter((effect) => {
    if (effect.kind === 'exec') isRisky = effect.risk !== undefined
    if (effect.kind === 'unknown') return effect.destructive && effect.action === 'rm' && !effect.aboutFlag
    return effect.kind === 'exec' || isChange(effect) || (effect.kind === 'network' && isRisky)
  })
}

/** The scripts that are being followed, so that one which runs itself is read once. */
const following = new WeakMap<Run['reading'], Set<string>>()

/** Follows a script or a recipe that `key` names. If not all of it can be read, its `name` may still be a warning. */
export function followNamed(run: Run, key: string, name: string, follow: () => void): void {
  const open = following.get(run.reading) ?? new Set()
  following.set(run.reading, open)
  if (open.has(key)) return
  open.add(key)
  const groups = run.reading.apart(follow)
  open.delete(key)
  const effects = groups.flat()
  run.reading.add(asPartOf(run, () => run.reading.add(effects)))
  const isRisky = effects.some((effect) => effect.kind === 'exec' && effect.risk && !effect.risk.local)
  const runsUnknown = effects.some(
    (effect) => effect.kind === 'exec' && (!run.knows(effect.argv[0] ?? '') || INTERPRETER.test(effect.argv[0] ?? '')),
  )
  if (runsUnknown && !isRisky) presumeFromName(run, name)
}

const INTERPRETER = /^(node|tsx|ts-node|bun|deno|python3?|ruby|php|perl|(ba|z)?sh|go)$/

function manifestIn(run: Run, folder: string): Manifest | undefined {
  const parsed: unknown = attempt(() => JSON.parse(run.text(`${folder}/package.json`).replace(/^\uFEFF/, '')))
  return parsed && typeof parsed === 'object' ? { ...parsed, folder } : undefined
}

function manifestsAbove(run: Run, folder: string): Manifest[] {
  const above = folder === dirname(folder) ? [] : manifestsAbove(run, dirname(folder))
  return [manifestIn(run, folder) ?? [], above].flat()
}

/** The packages of the monorepo at `root`. A `**` is followed for two folders. */
function membersOf(run: Run, { folder, workspaces }: Manifest): Manifest[] {
  const ofPnpm = [...run.text(`${folder}/pnpm-workspace.yaml`).matchAll(/^\s*-\s*['"]?([^'"!\s#]+)/gm)].map(
    ([, glob]) => glob,
  )
  const globs = [Array.isArray(workspaces) ? workspaces : (workspaces?.packages ?? []), ofPnpm].flat().map(String)
  const expand = (folders: string[], name: string): string[] =>
    folders.flatMap((parent) =>
      (name.includes('*')
        ? run.disk.list(parent).filter((one) => one !== 'node_modules' && matcher(name)(one))
        : [name]
      ).map((one) => join(parent, one)),
    )
  return globs
    .flatMap((glob) => (glob.includes('**') ? [glob.replace('**', '*'), glob.replace('**', '*/*')] : glob))
    .flatMap((glob) => glob.split('/').reduce(expand, [folder]))
    .slice(0, MAX_PACKAGES)
    .flatMap((member) => manifestIn(run, member) ?? [])
}

/** The packages whose scripts a package manager's command runs. */
function selected(run: Run): Manifest[] {
  const end = run.argv.includes('--') ? run.argv.indexOf('--') : undefined
  const isNpm = run.names[0] === 'npm'
  // Only npm reads flags after the script's name, and only to npm does `-w` take one.
  const own = run.argv.slice(1, isNpm ? end : run.argv.indexOf(run.action.split(' ').at(-1) ?? '', 1))
  const flags = new Flags(SELECTING.replace('--workspace=', isNpm ? '--workspace,-w=' : '--workspace='), own)
  const start = absolute(run.state.cwd, flags.value('--prefix') ?? '.')
  const above = isKnown(start) ? manifestsAbove(run, resolve(start)) : []
  const filters = flags.values('-F').map((filter) => filter.replace(/^\.\.\.\^?|\^?\.\.\.$|[{}]/g, ''))
  if (filters.length === 0 && !flags.has('-r')) return flags.has('-w') ? above : above.slice(0, 1)
  const isNamed = ({ name, folder }: Manifest, filter: string): boolean =>
    [String(name), String(name).replace(/^@.*\//, '')].some(matcher(filter)) || matcher(resolve(start, filter))(folder)
  return above
    .flatMap((root) => membersOf(run, root))
    .filter((member) => filters.length === 0 || filters.some((filter) => isNamed(member, filter)))
}

export function hasPackageScript(run: Run, name: string): boolean {
  return selected(run).some(({ scripts }) => typeof scripts?.[name] === 'string')
}

/** Follows a script with its `pre` and `post` scripts. */
export function followPackageScript(run: Run, name: string, args: readonly string[]): void {
  run.unknown()
  const manifests = selected(run)
  // npm keeps the flags before `--` for itself.
  const dashes = args.indexOf('--')
  const passed = args.filter(
    (word, at) => at !== dashes && (run.names[0] !== 'npm' || !word.startsWith('-') || (dashes !== -1 && at > dashes)),
  )
  for (const { folder, scripts } of manifests) {
    const state = run.state.child().at(folder).set('npm_execpath', ['npm']).set('INIT_CWD', [run.state.cwd])
    followNamed(run, `${folder} ${name}`, name, () => {
      for (const key of [`pre${name}`, name, `post${name}`]) {
        const text = scripts?.[key]
        if (typeof text !== 'string') continue
        const given = key === name ? passed : []
        run.shell(given.length > 0 ? `${text} "$@"` : text, state.set('@', given))
      }
    })
  }
  if (!manifests.some(({ scripts }) => typeof scripts?.[name] === 'string')) presumeFromName(run, name)
}

/** An install runs these scripts of the project. Most set up hooks or generate code, so only what they risk is noted. */
export function followLifecycle(run: Run): void {
  if (
    !/^(p?npm|yarn|bun)$/.test(run.names[0] ?? '') ||
    run.args.some((word) => !word.startsWith('-') || /^(--ignore-scripts|-g|--global)$/.test(word))
  )
    return
  const effects = run.foresee(() => {
    for (const { folder, scripts } of selected(run)) {
      const texts = ['preinstall', 'install', 'postinstall', 'prepare'].map((name) => scripts?.[name])
      followNamed(run, `${folder} install`, '', () => {
        for (const text of texts) if (typeof text === 'string') run.shell(text, run.state.child().at(folder))
      })
    }
  })
  run.reading.add(
    effects.filter(
      (effect) => (effect.kind === 'exec' && effect.risk && !effect.risk.presumed) || effect.kind === 'network',
    ),
  )
}

/** The names of the nearest package's scripts that a pattern such as `build:*` stands for. */
export function scriptsLike(run: Run, pattern: string): string[] {
  const [nearest] = isKnown(run.state.cwd) ? manifestsAbove(run, resolve(run.state.cwd)) : []
  return pattern.includes('*') ? Object.keys(nearest?.scripts ?? {}).filter(matcher(pattern)) : [pattern]
}

// What a project generator has made. Counting starts from that, as it does from a project that was already there.
import { readdirSync } from 'node:fs'
import { basename, join, posix, relative, sep } from 'node:path'
import { attempt } from '@belay/errors'
import { type Call, type Footprint, makerOf, targetOf } from '@belay/hooks'
import { type Change, isOwn, type Step } from '@belay/snapshots'
import { ecosystemOf } from './manifests.ts'

export interface Generated {
  /** The number of the step that made the files. */
  step: number
  paths: string[]
  /** The packages that the command asked for by name, as in `npm install express`. They count all the same. */
  requested: string[]
}

/** These mark a project too, though their dependencies are not counted. */
const OTHER_MANIFEST =
  /^(pom\.xml|(build|settings)\.gradle(\.kts)?|build\.(sbt|zig)|mix\.exs|pubspec\.yaml|Package\.swift|deno\.jsonc?|setup\.py|Chart\.yaml|.+\.([cf]sproj|cabal))$/

/** Generators that write no manifest. */
const WITHOUT_MANIFEST = [
  /\b(django-admin|django|manage\.py) start(project|app)\b/,
  /\bsphinx-quickstart\b/,
  /\bhugo new site\b/,
]

/** An interpreter that is given its script on the command line or on standard input. */
const INLINE_SCRIPT = /^(node|deno|bun|tsx|python[\d.]*|ruby|perl|php)( -\S+)*($| (-[ceEpr]?|--eval|eval)( |$))/
const ADDS_PACKAGES = /^(install|i|add|get|require)$/

const isManifest = (name: string): boolean => ecosystemOf(name) !== undefined || OTHER_MANIFEST.test(name)
const objectOf = (entry: Change['before']): string | undefined => (entry?.type === 'file' ? entry.object : undefined)

/** The files that a command with unknown effects has created together with a new manifest, where there was no project. */
export function generatedBy(workspace: string, { footprint, args }: Call, step: Step): Generated | undefined {
  if (!footprint.some(({ kind }) => kind === 'unknown')) return undefined
  const commands = footprint.flatMap((effect) => (effect.kind === 'exec' ? [effect.argv] : []))
  const lines = commands.map(([program = '', ...rest]) => [basename(program), ...rest].join(' '))
  const script = lines.some((line) => INLINE_SCRIPT.test(line)) ? String(args.command) : ''
  const isWritten = writtenByName(workspace, footprint)
  const changes = step.changes.filter(isOwn)
  const movedAway = new Set(changes.flatMap(({ before, after }) => (after ? [] : (objectOf(before) ?? []))))
  const created = changes
    .filter(({ before, after }) => !before && after?.type === 'file' && !movedAway.has(objectOf(after) ?? ''))
    .map(({ path }) => path)
    .filter((path) => !isWritten(path) && !script.includes(posix.basename(path)))

  const isListed = lines.some((line) => WITHOUT_MANIFEST.some((generator) => generator.test(line)))
  const paths = isListed ? created : inNewProjects(workspace, created, changes)
  return paths.length > 0 ? { step: step.number, paths, requested: commands.flatMap(requestedBy) } : undefined
}

/** Returns a test for the paths that the call itself says it writes, as with a redirection or `cp -r`. */
function writtenByName(workspace: string, footprint: Footprint): (path: string) => boolean {
  const [named, filled] = [new Set<string>(), new Set<string>()]
  for (const effect of footprint) {
    if (effect.kind !== 'write') continue
    const path = relative(workspace, targetOf(effect)).replaceAll(sep, '/') || '.'
    named.add(path)
    // `mkdir app && cd app && npm create vite .` names the folder, but puts nothing into it.
    if (makerOf(footprint, effect)?.argv[0] !== 'mkdir') filled.add(path)
  }
  return (path) => named.has(path) || foldersOf(path).some((folder) => filled.has(folder))
}

/** Those of the `created` files whose nearest project has no manifest but ones that are among them. */
function inNewProjects(workspace: string, created: string[], changes: Change[]): string[] {
  const fresh = new Set(created.filter((path) => isManifest(posix.basename(path))))
  if (fresh.size === 0) return []
  const earlier = changes.filter(({ path, before }) => before && isManifest(posix.basename(path)))
  const hadProject = new Set(earlier.map(({ path }) => posix.dirname(path)))
  const manifests = new Map<string, string[]>()
  const manifestsIn = (folder: string): string[] => {
    const found = manifests.get(folder) ?? attempt(() => readdirSync(join(workspace, folder)).filter(isManifest)) ?? []
    manifests.set(folder, found)
    return found
  }
  return created.filter((path) => {
    const project = foldersOf(path).find((folder) => manifestsIn(folder).length > 0)
    if (project === undefined || hadProject.has(project)) return false
    return manifestsIn(project).every((name) => fresh.has(posix.join(project, name)))
  })
}

/** The folders that hold a path, from the nearest up to `.`. A path outside the workspace has none. */
function foldersOf(path: string): string[] {
  if (path === '.' || posix.isAbsolute(path)) return []
  return [posix.dirname(path), ...foldersOf(posix.dirname(path))]
}

function requestedBy(argv: string[]): string[] {
  const verb = argv.findIndex((word) => ADDS_PACKAGES.test(word))
  const operands = verb === -1 ? [] : argv.slice(verb + 1).filter((word) => !word.startsWith('-'))
  return operands.map((word) => word.replace(/(?<=.)[@=<>~[:].*/, '').toLowerCase())
}

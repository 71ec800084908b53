import type { PlatformPath } from 'node:path'
import { type Call, isChange, type Repair } from '@belay/hooks'
import { isWithin } from '@belay/paths'

/** The operating system calls, which tests replace. */
export interface System {
  paths: PlatformPath
  /** `found`, or the system's code for why not. Follows links. */
  probe(path: string): string
  realPath(path: string): string
}

/** Corrects read and search arguments whose absolute path guesses the workspace's location wrongly. */
export function repair(call: Pick<Call, 'args' | 'footprint'>, workspace: string, system: System): Repair | undefined {
  const changes = call.footprint.filter(isChange)
  const rescued = new Map<string, string>()
  for (const effect of call.footprint) {
    if ((effect.kind !== 'read' && effect.kind !== 'search') || effect.arg === undefined) continue
    const { arg, path } = effect
    const typed = call.args[arg]
    if (typeof typed !== 'string' || !system.paths.isAbsolute(typed)) continue
    if (changes.some((change) => change.arg === arg || change.path === path)) continue
    const corrected = rescue(path, workspace, system)
    if (corrected) rescued.set(arg, corrected)
  }
  if (rescued.size === 0) return undefined
  const sentences = [...rescued].map(
    ([arg, corrected]) => `${call.args[arg]} does not exist, so ${corrected} was used.`,
  )
  const note = `${sentences.join(' ')} The workspace is ${workspace}: give paths relative to it.`
  return { args: { ...call.args, ...Object.fromEntries(rescued) }, note }
}

function rescue(path: string, workspace: string, { paths, probe, realPath }: System): string | undefined {
  if (isWithin(workspace, path, paths) || probe(path) !== 'ENOENT') return undefined
  const [root, ...others] = guessedRoots(path, workspace, paths)
  // If the guessed root exists, the model may really mean that other project.
  if (root === undefined || others.length > 0 || probe(root) !== 'ENOENT') return undefined
  const corrected = paths.join(workspace, paths.relative(root, path))
  return probe(corrected) === 'found' && isWithin(workspace, realPath(corrected), paths) ? corrected : undefined
}

/** The ancestors of `path` that share the most trailing path segments with the workspace. */
function guessedRoots(path: string, workspace: string, paths: PlatformPath): string[] {
  let best = 0
  let roots: string[] = []
  for (let folder = path; paths.dirname(folder) !== folder; folder = paths.dirname(folder)) {
    const shared = sharedNames(folder, workspace, paths)
    if (shared > best) [best, roots] = [shared, []]
    if (shared > 0 && shared === best) roots.push(folder)
  }
  return roots
}

function sharedNames(a: string, b: string, paths: PlatformPath): number {
  const nameOf = (path: string): string =>
    paths.sep === '/' ? paths.basename(path) : paths.basename(path).toLowerCase()
  const name = nameOf(a)
  return name && name === nameOf(b) ? 1 + sharedNames(paths.dirname(a), paths.dirname(b), paths) : 0
}

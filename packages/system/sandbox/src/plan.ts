import { mkdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { attempt } from '@belay/errors'
import { GIT_PROGRAMS, repositoryOf } from '@belay/git'
import {
  type Call,
  type Confinement,
  type DeleteEffect,
  type Effect,
  type Footprint,
  hasPath,
  isChange,
  makerOf,
  targetOf,
  type WriteEffect,
} from '@belay/hooks'
import { boundSockets } from '@belay/network'
import { isWithin, nearestExisting, readSettingsFile, realPath, tryLstat } from '@belay/paths'
import { databaseOf, type Uncovered } from '@belay/snapshots'
import { cacheRoots, toolCaches } from './caches.ts'
import { checkoutsIn, isToolsClone } from './checkouts.ts'
import { credentials } from './credentials.ts'
import { isDatabase } from './databases.ts'
import { recordFolders, signsCommits, writesSettings } from './git.ts'
import { Layout, type Plan } from './layout.ts'
import { type Access, programOf } from './reach.ts'

type Change = WriteEffect | DeleteEffect

/** They replace a file by putting a new one in its place, which changes its folder. */
const RENAMERS = /^(sed|perl|mv|ln|install|rsync|patch|git|tar|unzip)$/
/** Each rule costs a mount. Beyond this many, uncovered files are protected by their folders. */
const MAX_GAPS = 200

/** How far below a folder of caches a checkout is looked for. */
const CACHE_DEPTH = 2

/** Every path is real. */
interface PlanOptions {
  confinement: Confinement
  access: Access
  workspace: string
  home: string
  /** Belay's own state. */
  state: string
  /** The folder in it with the session's long outputs. */
  outputs: string
  env: NodeJS.ProcessEnv
  gaps(root: string): Promise<Uncovered[]> | undefined
  /** Set if undo has made the repository safe from the call's script. */
  loan?: { dotGit: string; folder: string }
}

/** The sandbox cannot start if a socket goes while it is being hidden, and young ones often do. */
const SOCKET_AGE_MS = 1000

function isLastingSocket(path: string): boolean {
  const stats = tryLstat(path)
  return stats?.isSocket() === true && Date.now() - stats.mtimeMs > SOCKET_AGE_MS
}

const byGit = (effect: Effect): boolean => effect.kind === 'write' && effect.git === true

/** What must be writable for a change: the path itself, or the nearest existing parent to create, delete or rename it. */
export function openingFor(effect: Change, footprint: Footprint): string {
  const target = targetOf(effect)
  const stats = tryLstat(target)
  const maker = makerOf(footprint, effect)
  const replaced = (stats?.isFile() && maker && RENAMERS.test(programOf(maker)) && !byGit(effect)) || isDatabase(target)
  const removed = effect.kind === 'delete' && !effect.partial
  return stats && !replaced && !removed ? target : nearestExisting(dirname(target))
}

/** What the sandbox lets an allowed call do. */
export async function planFor({ footprint, approved }: Call, options: PlanOptions): Promise<Plan> {
  const { confinement, access, workspace, home, env, loan } = options
  const { platform } = process
  const commands = footprint.filter((effect) => effect.kind === 'exec')
  const changes = footprint.filter(isChange).filter(({ path }) => !/^\/dev\/(null|std|tty$|fd\/)/.test(path))
  const opaque = footprint.some(({ kind }) => kind === 'unknown')
  const { whole: network } = access
  const written = [...changes.filter(byGit).map(targetOf), loan?.dotGit ?? []].flat()
  const repositories = written.flatMap(recordFolders)

  const layout = new Layout()
  let sockets: string[] = []
  layout.set('write', [confinement.scratch.folder])
  layout.set('write', opaque ? (confinement.scratch.others ?? []) : [])
  layout.set('read', [...confinement.scratch.reserved, workspace])
  // A command that is known to change nothing gets nothing to change, which also spares it most of the mounts.
  if (opaque || changes.length > 0 || access.online.length > 0) {
    const implied = opaque && tryLstat(join(workspace, 'package.json')) ? ['npm'] : []
    const caches = toolCaches([...commands.map(programOf), ...implied], env, home, platform)
    const roots = cacheRoots(env, home, platform).map((root) => realPath(root))
    layout.set(
      'write',
      caches.filter((cache) => !isWithin(workspace, cache)),
    )
    layout.protect(checkoutsIn(roots, CACHE_DEPTH, caches).filter((checkout) => !isToolsClone(checkout)))
    // A read-only mount does not stop a connection, so the sockets of other programs in these folders are hidden.
    const open = [confinement.scratch.folder, ...(confinement.scratch.others ?? []), ...caches]
    sockets = opaque
      ? boundSockets()
          .filter(isLastingSocket)
          .map((path) => realPath(path))
      : []
    sockets = sockets.filter(
      (path) =>
        open.some((folder) => isWithin(folder, path)) && !isWithin(options.state, path) && !isWithin(workspace, path),
    )
    await layOutChanges(layout, { changes, footprint, approved, opaque }, options)
    layOutGit(layout, repositories, footprint)
    for (const folder of loan ? repositories : []) {
      layout.pinned.add(folder)
      layout.protect([join(folder, 'commondir')])
    }
    // The history of submodules, and what other worktrees have staged, are not recorded.
    if (loan) layout.protect([loan.folder, ...['modules', 'worktrees'].map((name) => join(dirname(loan.folder), name))])
  }
  // Even `git status` has Git LFS store a changed file.
  const large =
    opaque || commands.some((exec) => programOf(exec) === 'git') ? repositoryOf(workspace)?.commonDir : undefined
  if (large && readSettingsFile(join(workspace, '.gitattributes')).includes('filter=lfs'))
    attempt(() => mkdirSync(join(large, 'lfs')))
  layout.set('write', large && tryLstat(join(large, 'lfs')) ? [realPath(join(large, 'lfs'))] : [])
  layout.set('hide', [options.state])
  layout.set('read', [options.outputs])

  const signing = await signsCommits(repositories, home, workspace)
  const { hidden, writable, shown, redacted } = credentials(options, env, { ...access, signing })
  hidden.push(...(network ? [] : sockets.filter((path) => !shown.some((store) => isWithin(store, path)))))
  const named = [...approved.filter(hasPath).map(targetOf), ...confinement.allowedPaths]
  layout.set('write', writable)
  layout.set(
    'hide',
    hidden.filter((store) => !named.some((path) => isWithin(store, path)) && !isWithin(store, workspace)),
  )

  // In a user namespace root's files belong to nobody, and ssh refuses to start over such included settings.
  if (network && platform === 'linux' && process.getuid?.() !== 0) layout.set('hide', ['/etc/ssh/ssh_config.d'])

  // What was approved by name is open, whatever guards it otherwise.
  for (const effect of approved.filter(isChange).filter((one) => !one.partial && !byGit(one))) {
    const target = targetOf(effect)
    if (effect.kind === 'delete' || basename(target) === '.git') layout.open(target)
    else if (layout.at(target) === 'read' && tryLstat(target)) layout.set('write', [target])
    const opening = openingFor(effect, footprint)
    if (layout.at(opening) === 'read') layout.set('write', [opening])
  }
  return {
    layout,
    network,
    redacted,
    state: options.state,
    processes: !opaque || commands.some(({ risk }) => risk?.kind === 'process'),
  }
}

interface Changes extends Pick<Call, 'footprint' | 'approved'> {
  changes: Change[]
  opaque: boolean
}

async function layOutChanges(
  layout: Layout,
  { changes, footprint, approved, opaque }: Changes,
  { confinement, workspace, gaps: findGaps }: PlanOptions,
): Promise<void> {
  const roots = [workspace, ...(confinement.neighbours ?? [])]
  // The call was allowed, so each of its changes outside the workspaces was approved, or is the session's own scratch.
  const opened = changes.filter(
    (effect) => approved.includes(effect) || !roots.some((root) => isWithin(root, targetOf(effect))),
  )
  const allowed = opaque ? [...confinement.allowedPaths, ...(confinement.grantedPaths ?? [])].filter(tryLstat) : []
  const plain = opened.filter((effect) => !byGit(effect) || !tryLstat(effect.path))
  layout.set('write', [...allowed, ...plain.map((effect) => openingFor(effect, footprint))])

  for (const root of roots) {
    const granted = [...allowed, ...opened.map(targetOf)].filter((path) => isWithin(root, path))
    const whollyGranted = granted.includes(root) || plain.some((effect) => openingFor(effect, footprint) === root)
    layout.set(confinement.workspaceWritable || whollyGranted ? 'write' : 'read', [root])

    const gaps = ((await findGaps(root)) ?? [{ path: join(root, '.git'), why: 'git' }]).filter(
      ({ path, why }) =>
        why === 'git' || (why !== 'rebuildable' && !granted.some((open) => isWithin(open, databaseOf(path)))),
    )
    // A database's journal lasts for one transaction, and a mount fails if its file has gone.
    layout.protect(fewer(gaps.flatMap(({ path }) => (path.endsWith('-journal') ? [] : path))))
  }
  for (const database of allowed.filter(isDatabase))
    if (layout.at(dirname(database)) === 'read') layout.set('write', [dirname(database)])
  layout.protect(confinement.protectedPaths.filter((path) => !confinement.allowedPaths.includes(path)))
  for (const path of confinement.workspaceWritable ? (confinement.replacedByGit ?? []) : []) layout.open(path)
  // An allowed folder may be another project, whose history was not what the user allowed.
  for (const folder of allowed.filter((path) => tryLstat(path)?.isDirectory()))
    layout.protect(basename(folder) === '.git' ? [] : [join(folder, '.git')])
}

function layOutGit(layout: Layout, folders: readonly string[], footprint: Footprint): void {
  const recording = footprint.filter(byGit).flatMap((effect) => makerOf(footprint, effect) ?? [])
  // Git saves its settings by a rename, which cannot replace a mount point.
  const guarded = recording.some(writesSettings) ? ['hooks'] : GIT_PROGRAMS
  layout.set('write', folders)
  layout.protect(folders.flatMap((folder) => guarded.map((name) => join(folder, name))))
}

/** At most `MAX_GAPS` paths that hold all of `paths`. */
function fewer(paths: string[]): string[] {
  if (paths.length <= MAX_GAPS) return paths
  const depth = (path: string): number => path.split('/').length
  const deepest = paths.reduce((most, path) => Math.max(most, depth(path)), 0)
  return fewer([...new Set(paths.map((path) => (depth(path) === deepest ? dirname(path) : path)))])
}

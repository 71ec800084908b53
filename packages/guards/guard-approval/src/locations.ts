import { join, relative } from 'node:path'
import { caller } from '@belay/caller'
import { expandHome, realPath, resolvePath, tryLstat } from '@belay/paths'
import type { Session } from '@belay/session'
import type { Neighbours, Snapshots } from '@belay/snapshots'
import type { Config } from './config.ts'
import { movedProtected, wellKnownProtected } from './decision/protected.ts'
import { Scratch } from './scratch.ts'

/** The real paths that approval has to know. */
export interface Locations {
  workspace: string
  home: string
  scratch: Scratch
  allowedPaths: readonly string[]
  /** What guards the agent or runs later on its own, besides the parts of `.git` that do. */
  protectedPaths(): readonly string[]
  /** Absent when undo is off. */
  snapshots(): Pick<Snapshots, 'coverage' | 'coversHistory' | 'gaps'> | undefined
  neighbours(): Neighbours | undefined
}

interface Sources extends Pick<Locations, 'snapshots' | 'neighbours'> {
  session: Session
  config: Config
  /** The runtime's configuration, code and plugins. */
  files: readonly string[]
}

export function findLocations({ session, config, files, snapshots, neighbours }: Sources): Locations {
  const workspace = realPath(session.store.workspace)
  const home = realPath(caller().home)
  const state = realPath(session.store.home)
  const locate = (entry: string): string => realPath(resolvePath(workspace, expandHome(entry, home)))
  // Most of the well-known places do not exist, and following links is slow for those.
  const under = (base: string, paths: string[]): string[] =>
    paths.map((path) => (tryLstat(join(base, relative(base, path).split(/[/\\]/)[0] ?? '')) ? realPath(path) : path))
  let guarded: string[] | undefined
  return {
    workspace,
    home,
    snapshots,
    neighbours,
    scratch: new Scratch(session, [workspace, home]),
    allowedPaths: config.allowedPaths.map(locate),
    protectedPaths() {
      guarded ??= [
        state,
        ...files.flatMap((file) => [file, realPath(file)]),
        ...under(workspace, wellKnownProtected({ workspace, home: undefined })),
        ...under(home, wellKnownProtected({ workspace: undefined, home })),
        ...movedProtected(caller().env).map(locate),
      ]
      return guarded
    },
  }
}

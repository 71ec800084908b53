// A sandboxed script that uses git has to add objects, and so could delete them too. While it runs, each file that holds
// history has a second name in a folder that the sandbox keeps read-only. Afterwards, whatever is missing is linked back.
import { linkSync, mkdirSync, rmSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { type Repository, repositoryOf } from '@belay/git'
import { inspect } from '../disk.ts'
import { filesUnder } from '../folder-measures.ts'

const OBJECTS = /^(objects.(\w\w.\w+|pack.pack-\w+\.(pack|idx)|info.alternates)|lfs.objects.*)$/
/** The script may change these, so they come back only if it has left no repository at all. */
const RECORDS = ['refs', 'logs', 'reftable', 'info', 'packed-refs', 'shallow', 'HEAD', 'index']

function link(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true })
  linkSync(from, to)
}

/** Returns the folder with the second names, or undefined where the disk cannot give any. */
export function lend(workspace: string, name: string): string | undefined {
  const { gitDir, commonDir } = repositoryOf(workspace) as Repository
  const folder = join(commonDir, `belay-${name}`)
  const places = [
    ...['objects', 'lfs/objects', ...RECORDS].map((one) => join(commonDir, one)),
    ...(gitDir === commonDir ? [] : [gitDir]),
  ]
  try {
    // The sandbox can guard only a folder that exists.
    for (const guarded of [folder, join(commonDir, 'hooks')]) mkdirSync(guarded, { recursive: true })
    for (const file of places.flatMap((path) => (inspect(path)?.isFile() ? path : filesUnder(path)))) {
      if (!file.endsWith('.lock')) link(file, join(folder, relative(commonDir, file)))
    }
    return folder
  } catch {
    rmSync(folder, { recursive: true, force: true })
  }
}

/** Links back what is missing. If the loan `ends`, its folder is removed. */
export function takeBack(workspace: string, folder: string, ends: boolean): void {
  const commonDir = dirname(folder)
  const gitDir = repositoryOf(workspace)?.gitDir ?? commonDir
  // This file sends git to other settings and hooks. The sandbox cannot guard it where it does not exist.
  if (gitDir === commonDir) rmSync(join(gitDir, 'commondir'), { force: true })
  const isGone = ![join(gitDir, 'HEAD'), join(commonDir, 'HEAD'), join(commonDir, 'refs')].every(inspect)
  if (isGone && inspect(folder))
    for (const name of ['objects', 'refs']) mkdirSync(join(commonDir, name), { recursive: true })
  for (const file of filesUnder(folder)) {
    const name = relative(folder, file)
    if ((isGone || OBJECTS.test(name)) && !inspect(join(commonDir, name))) link(file, join(commonDir, name))
  }
  if (ends) rmSync(folder, { recursive: true, force: true })
}

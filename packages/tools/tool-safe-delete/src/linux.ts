import { type BigIntStats, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { attempt, errorCode, errorMessage } from '@belay/errors'
import { isWithin, realPath } from '@belay/paths'
import { type Backend, failedAttempt } from './backend.ts'
import { homeTrash, renameInto } from './home-trash.ts'
import { lstatOrCode } from './target.ts'

/** Renames into the home trash if possible. Otherwise uses a program that knows the trash of the item's device. */
export const linux: Backend = async (path, run) => {
  const home = realPath(homeTrash())
  if (isWithin(path, home) || isWithin(home, path)) {
    return { status: 'failed', reason: `it holds the trash ${home}, or lies in it` }
  }
  const item = lstatOrCode(path)
  let cause: string
  let elsewhere: boolean
  try {
    return { status: 'moved', location: renameInto(home, path) }
  } catch (error) {
    const trash = lstatOrCode(home)
    elsewhere =
      errorCode(error) === 'EXDEV' && typeof trash !== 'string' && typeof item !== 'string' && trash.dev !== item.dev
    cause = elsewhere ? 'the home trash is on another device' : errorMessage(error)
  }

  let program = 'gio'
  let exit = await run(['gio', 'trash', path])
  // Use trash-put only across devices. If a rename on one device is refused, it would copy and then unlink.
  if (exit.status === 'missing' && elsewhere) {
    program = 'trash-put'
    exit = await run(['trash-put', '--', path])
    if (exit.status === 'missing')
      return { status: 'failed', reason: `${cause}, and neither gio nor trash-put is installed` }
  }
  if (exit.status !== 'done') return failedAttempt(`${cause}, and ${program}`, exit)
  const location = typeof item === 'string' ? undefined : find(item, [home, ...deviceTrashes(path)])
  return { status: 'moved', location: location ?? `the trash that ${program} keeps for its device` }
}

/** Where the trash of a device would be, for each folder above `path` that could be the device's top. */
function deviceTrashes(path: string): string[] {
  const [top, uid] = [dirname(path), process.getuid?.()]
  return top === path ? [] : [join(top, `.Trash-${uid}`), join(top, '.Trash', `${uid}`), ...deviceTrashes(top)]
}

/** Neither program says where it put an item, but a rename keeps its inode. */
function find(item: BigIntStats, trashes: string[]): string | undefined {
  return trashes.flatMap(itemsOf).find((path) => {
    const other = lstatOrCode(path)
    return typeof other !== 'string' && other.dev === item.dev && other.ino === item.ino
  })
}

function itemsOf(trash: string): string[] {
  return attempt(() => readdirSync(join(trash, 'files')))?.map((name) => join(trash, 'files', name)) ?? []
}

import { randomBytes } from 'node:crypto'
import { dirname, join } from 'node:path'
import { processToken } from '@belay/state'

/** A free name in the folder of `path`, from which a rename onto `path` is atomic. */
export function spareName(path: string): string {
  return join(dirname(path), `.belay-${processToken()}-${randomBytes(6).toString('hex')}.tmp`)
}

/** The token of the process that made a file of this name, if it is a spare one. */
export function spareOwner(name: string): string | undefined {
  return /^\.belay-(\d+-\d*)-[0-9a-f]{12}\.tmp$/.exec(name)?.[1]
}

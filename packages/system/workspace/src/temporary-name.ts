import { randomBytes } from 'node:crypto'
import { dirname, join } from 'node:path'
import { processToken } from '@belay/state'

/** An unused temporary name beside `path`, so that renaming it onto `path` is atomic. */
export function spareName(path: string): string {
  return join(dirname(path), `.belay-${processToken()}-${randomBytes(6).toString('hex')}.tmp`)
}

/** The token of the process that created a temporary file of this name. Undefined for any other name. */
export function spareOwner(name: string): string | undefined {
  return /^\.belay-(\d+-\d*)-[0-9a-f]{12}\.tmp$/.exec(name)?.[1]
}

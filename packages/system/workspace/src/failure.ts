import { errorCode } from '@belay/errors'
import { type Display, missingAdvice } from './paths.ts'

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied. Ask the user to change its permissions',
  EPERM: 'the system does not permit it. Ask the user to check its owner and attributes',
  EROFS: 'the file system is read-only. Use another place',
  ENOSPC: 'the disk is full. Free some space, then try again',
  EDQUOT: 'the disk quota is used up. Free some space, then try again',
  EFBIG: 'it would be larger than the system allows. Write less',
  ENOTDIR: 'a part of its path is a file, not a folder. Check the path',
  EISDIR: 'it is a folder. Name a file in it',
  ELOOP: 'its links form a cycle. Name the real file',
  ENAMETOOLONG: 'its name is too long. Use a shorter one',
}

/** Rewords a system error on `path` so that it names the cause and the next step. Others pass unchanged. */
export function explain(error: unknown, verb: string, path: string, display: Display): unknown {
  const code = errorCode(error)
  if (code === 'ENOENT') return new Error(`${display(path)} does not exist. ${missingAdvice(path, display)}`)
  const cause = code && CAUSES[code]
  return cause ? new Error(`Cannot ${verb} ${display(path)} (${code}): ${cause}.`) : error
}

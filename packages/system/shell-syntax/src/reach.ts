/** The patterns in the `only` of a partial change. */
import { matcher } from './pattern.ts'

const ANY_DEPTH = '**/'

/** A pattern for names directly in the folder. Every other wildcard is widened to `*`. */
export function directly(pattern: string): string {
  return pattern.replace(/\[.*\]|[?\\"]/gs, '*').replace(/\*+/g, '*')
}

export function anywhere(pattern: string): string {
  return ANY_DEPTH + directly(pattern)
}

/** Whether a change of `only` these names may reach the path made of `names`, or something in it if it is a folder. */
export function mayReach(only: readonly string[], names: readonly string[], isFolder: boolean): boolean {
  return only.some((pattern) => {
    const deep = pattern.startsWith(ANY_DEPTH)
    // `find -iname` ignores case, and so may the file system.
    const matches = matcher(pattern.slice(deep ? ANY_DEPTH.length : 0).toLowerCase())
    return (deep && isFolder) || (deep ? names : names.slice(0, 1)).some((name) => matches(name.toLowerCase()))
  })
}

import { withoutRoom } from './room.ts'
import type { Rules } from './rules.ts'
import { type Walked, Walker, type WalkOptions } from './walker.ts'

/** Looks at the paths of the workspace. It saves nothing, so new content is still without its `object`. */
export async function walk(rules: Rules, options: WalkOptions): Promise<Walked> {
  // Which large files have room is known only at the end. Mostly they are the same as last time.
  const assumed = new Set([...options.cache.gaps].flatMap(([path, { why }]) => (why === 'no-room' ? [path] : [])))
  const first = new Walker(rules, options, assumed)
  const walked = await first.run()
  const refused = withoutRoom(first.large, rules.maxTotalSize - walked.total)
  if (options.worklist && first.hasNewLink) return walk(rules, { ...options, worklist: undefined })
  const isRight = [...first.large.keys()].every((path) => refused.has(path) === assumed.has(path))
  return isRight ? walked : new Walker(rules, options, refused).run()
}

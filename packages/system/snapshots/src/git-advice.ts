import { type Head, movesSince, readHead } from '@belay/git'
import { quote } from '@belay/shell-syntax'
import type { Part } from './history.ts'

/** These moves of HEAD bring in other people's changes, which must not be undone as if they were the agent's edits. */
const BRINGS_FILES = /^(pull|merge|rebase|checkout|switch)/

/** What to tell the user when git's state has changed since a step. Undo never moves HEAD itself. */
export interface GitAdvice {
  /** The undo stops unless it is forced. */
  stops: boolean
  /** What has happened. */
  reason: string
  /** The git command that goes back. */
  command: string
  /** The command to use once the files have been restored, since `command` would then fail or overwrite them. */
  afterwards?: string
}

export async function gitAdvice(workspace: string, parts: Part[]): Promise<GitAdvice | undefined> {
  const now = await readHead(workspace)
  const starts = parts.flatMap(({ step }) => (step.git?.before ? [{ number: step.number, head: step.git.before }] : []))
  const oldest = starts.at(-1)
  if (!now || !oldest) return undefined

  const elsewhere = starts.findLast(({ head }) => head.branch !== now.branch)
  if (elsewhere) {
    const { number, head } = elsewhere
    const command = head.branch ? `git switch ${quote(head.branch)}` : `git switch --detach ${short(head)}`
    const point = head.branch
      ? `git symbolic-ref HEAD ${quote(`refs/heads/${head.branch}`)}`
      : `git update-ref --no-deref HEAD ${short(head)}`
    const reason = `Step ${number} began on ${describeHead(head)}, and you are now on ${describeHead(now)}.`
    return { stops: true, reason, command, afterwards: `${point} && git reset -q` }
  }
  const { number, head } = oldest
  const afterwards = `git reset ${short(head)}`
  // With the files put back, the next commit would record the merge as done, and drop all that it brought.
  if (now.merging && now.merging !== head.merging) {
    const reason = `A merge has begun since step ${number} did, and is unfinished.`
    return { stops: true, reason, command: 'git merge --abort', afterwards }
  }
  if (head.commit === now.commit) return undefined
  if (!head.commit)
    return { stops: false, reason: `There was no commit before step ${number}.`, command: 'git update-ref -d HEAD' }

  const moves = movesSince(workspace, head)
  // Leaving the branch and coming back brings nothing, except on a detached HEAD, where a checkout is the switch.
  const brought = moves.find(({ how }) => BRINGS_FILES.test(how) && (how !== 'checkout' || !now.branch))
  const moved = `HEAD has moved from ${short(head)} to ${short(now)} since step ${number} began`
  if (moves.length > 0 && !brought) return { stops: false, reason: `${moved}.`, command: afterwards }
  const reason = brought ? `${moved}, by a ${brought.how}.` : `${moved}, and git has no record of how.`
  return { stops: true, reason, command: `git reset --keep ${short(head)}`, afterwards }
}

const short = ({ commit }: Head): string => commit?.slice(0, 12) ?? 'no commit'
const describeHead = (head: Head): string => (head.branch ? `branch ${head.branch}` : `commit ${short(head)}`)

import { entries, git, type Head, type Move, movesSince, readHead } from '@belay/git'
import { quote } from '@belay/shell-syntax'
import type { Part } from '../history.ts'

/** These moves of HEAD bring in other people's changes, which must not be undone as if they were the agent's edits. */
const BRINGS_FILES = /^(pull|merge|rebase|checkout|switch)/

/** What to tell the user when git's state has changed since a step. Without `git`, undo never moves HEAD itself. */
export interface GitAdvice {
  /** The undo stops unless it is forced. */
  stops: boolean
  /** What has happened. */
  reason: string
  /** The undo that goes back, if it is steps of the agent that have moved HEAD. */
  steps?: string
  /** The git command that goes back. */
  command: string
  /** The command to use once the files have been restored, since `command` would then fail or overwrite them. */
  afterwards?: string
}

/** How HEAD has moved since then, without the moves after which it came back to where it had been. */
async function lastingMoves(workspace: string, head: Head): Promise<Move[]> {
  const lasting: Move[] = []
  for (const move of await movesSince(workspace, head)) {
    const start = [...lasting, move].findIndex(({ from }) => from === move.to)
    if (start === -1) lasting.push(move)
    else lasting.length = start
  }
  return lasting
}

/** `planned` is where HEAD will stand, if the undo moves it back through all these steps. */
export async function gitAdvice(workspace: string, parts: Part[], planned?: Head): Promise<GitAdvice | undefined> {
  const now = planned ?? (await readHead(workspace))
  const starts = parts.flatMap(({ step }) => (step.git?.before ? [{ number: step.number, head: step.git.before }] : []))
  const oldest = starts.at(-1)
  if (!now || !oldest) return undefined

  // Every other way back fails until the rebase has ended.
  if (now.rebasing && !oldest.head.rebasing) {
    return {
      stops: true,
      reason: `A rebase has begun since step ${oldest.number} did, and is unfinished.`,
      command: 'git rebase --abort',
    }
  }
  // A new branch at the same commit changes no file.
  const elsewhere = (planned ? [oldest] : starts).findLast(
    ({ head }) => head.branch !== now.branch && (head.commit !== now.commit || head.rebasing),
  )
  const since = elsewhere && !planned ? await lastingMoves(workspace, elsewhere.head) : []
  if (elsewhere && (since.length === 0 || since.some(({ how }) => BRINGS_FILES.test(how)))) {
    const { number, head } = elsewhere
    // To detach HEAD again would not undo a rebase that has ended since.
    const detach =
      head.rebasing && now.branch
        ? `git reset --keep ${quote(`${now.branch}@{1}`)}`
        : `git switch --detach ${short(head)}`
    const command = head.branch ? `git switch ${quote(head.branch)}` : detach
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

  const all = await lastingMoves(workspace, head)
  const moves = planned ? all.slice(0, all.findIndex(({ to }) => to === planned.commit) + 1) : all
  const bringing = moves.filter(({ how }) => BRINGS_FILES.test(how))
  const moved = `HEAD has moved from ${short(head)} to ${short(now)} since step ${number} began`
  if (moves.length > 0 && bringing.length === 0) return { stops: false, reason: `${moved}.`, command: afterwards }
  const brought = await firstToChange(workspace, bringing, parts)
  if (moves.length > 0 && !brought) return undefined
  const reason = brought ? `${moved}, by a ${brought.how}.` : `${moved}, and git has no record of how.`
  return { stops: true, reason, command: `git reset --keep ${short(head)}`, afterwards }
}

/** The first of these pulls, merges and rebases that has changed a path that is to be undone. */
async function firstToChange(workspace: string, moves: Move[], parts: Part[]): Promise<Move | undefined> {
  // A rebase takes the branch's own commits away and puts them back, so only its two ends count.
  const runs: Move[] = []
  for (const move of moves) {
    const last = runs.at(-1)
    if (last?.to === move.from && last.how === move.how) last.to = move.to
    else runs.push({ ...move })
  }
  const paths = new Set(parts.flatMap(({ changes }) => changes.map(({ path }) => path)))
  for (const run of runs) {
    const changed = await git(workspace, ['diff-tree', '-r', '--name-only', '--relative', '-z', run.from, run.to])
    if (!changed || entries(changed).some((path) => paths.has(path))) return run
  }
}

const short = ({ commit }: Head): string => commit?.slice(0, 12) ?? 'no commit'
const describeHead = (head: Head): string => (head.branch ? `branch ${head.branch}` : `commit ${short(head)}`)

// Puts what a step did to a repository into git's own words.
import type { GitOptions, Repository } from '@belay/git'
import { listSome } from '../words.ts'
import { type GitChange, isLeftover, isLocal, stashesOf } from './changes.ts'
import { ask } from './command.ts'
import { FILE, STAGED, STASH, SYMBOLIC, type View } from './view.ts'

/** Counting a ref's commits takes a process, so past this many refs they are not counted. */
const MAX_COUNTED = 8
const OPERATIONS: [name: string, keys: RegExp][] = [
  ['rebase', /^(file:rebase-|refs\/rewritten)/],
  ['merge', /^(file:)?MERGE_(HEAD|AUTOSTASH)/],
  ['cherry-pick', /^CHERRY_PICK_HEAD/],
  ['revert', /^REVERT_HEAD/],
  ['bisect', /BISECT|^refs\/bisect/],
  ['sequence of picks', /^file:sequencer/],
  ['sparse checkout', /^file:info/],
]

const commits = (count: number): string => `${count} commit${count === 1 ? '' : 's'}`
const operationOf = (key: string): string | undefined => OPERATIONS.find(([, keys]) => keys.test(key))?.[0]

/** A key as a person knows it. */
export function nameOf(key: string): string {
  if (key.startsWith(STAGED)) return `${key.slice(STAGED.length)} in the index`
  if (key.startsWith(STASH)) return `the stash ${key.slice(STASH.length, STASH.length + 12)}`
  if (key.startsWith(FILE)) return `the state of the ${operationOf(key) ?? 'merge'}`
  return key.replace(/^refs\/heads\//, '').replace(/^refs\/tags\//, 'tag ')
}

const placeOf = (head = ''): string =>
  head.startsWith(SYMBOLIC) ? nameOf(head.slice(SYMBOLIC.length)) : head.slice(0, 12)

/** Gives the changes between two views their `text`. Returns those that have only added commits. */
export async function describe(
  repository: Repository,
  changes: GitChange[],
  views: [before: View['values'], after: View['values']],
  env?: GitOptions['env'],
): Promise<Set<GitChange>> {
  const grown = new Set<GitChange>()
  const count = async (...range: string[]): Promise<number[]> => {
    const [line = ''] = await ask(repository, ['rev-list', '--count', ...range, '--'], { env }).catch(() => [])
    return line.split('\t').filter(Boolean).map(Number)
  }
  const describeRef = async (change: GitChange, index: number): Promise<void> => {
    const { key, before, after } = change
    const isCounted = index < MAX_COUNTED && !key.startsWith('refs/tags/')
    if (key === 'HEAD' && `${before}${after}`.includes(SYMBOLIC))
      change.text = `HEAD: from ${placeOf(before)} to ${placeOf(after)}`
    else if (!before) change.text = `${nameOf(key)} created`
    else if (!after) {
      const others = ['--not', `--exclude=${nameOf(key)}`, '--branches']
      const [dropped = 0] = isCounted ? await count(before, ...others) : []
      change.text =
        dropped > 0 ? `${nameOf(key)}: ${commits(dropped)} dropped, branch deleted` : `${nameOf(key)} deleted`
    } else {
      const [dropped, added] = isCounted ? await count('--left-right', `${before}...${after}`) : []
      const counts = [dropped ? `${commits(dropped)} dropped` : [], added ? `${commits(added)} added` : []].flat()
      change.text = counts.length > 0 ? `${nameOf(key)}: ${counts.join(', ')}` : `${nameOf(key)} moved`
      if (dropped === 0) grown.add(change)
    }
  }
  await Promise.all(
    changes.filter(({ key }) => key === 'HEAD' || (key.startsWith('refs/') && !isLocal(key))).map(describeRef),
  )

  for (const change of changes.filter(({ key }) => key.startsWith(STASH))) {
    const { before, after, older = 0 } = change
    const number = stashesOf(views[before ? 0 : 1]).length - 1 - older
    change.text = `stash@{${number}} ${before ? 'removed' : 'added'} (${(before ?? after)?.split('\t').slice(3).join(' ')})`
  }
  for (const owner of [undefined, 'perhaps']) {
    const staged = changes.filter((change) => change.owner === owner && change.key.startsWith(STAGED))
    if (staged[0])
      staged[0].text = `index: ${listSome(
        staged.map(({ key }) => key.slice(STAGED.length)),
        3,
      )}`
  }
  for (const [name] of OPERATIONS) {
    const first = changes.find(({ key }) => operationOf(key) === name)
    const [was, is] = views.map((values) => [...values.keys()].some((key) => operationOf(key) === name))
    const isAm = name === 'rebase' && views.some((values) => values.has(`${FILE}rebase-apply/applying`))
    if (first) first.text = `${isAm ? 'am' : name} ${was && is ? 'changed' : is ? 'begun' : 'ended'}`
  }
  const first = changes.find((change) => !isLeftover(change))
  if (first && !changes.some(({ text }) => text)) first.text = 'the message of the next commit'
  return grown
}

// The objects that a step made unreachable, kept as a pack in Belay's store, where no `git gc` reaches them.
import * as fs from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { errorCode, errorMessage } from '@belay/errors'
import type { Repository } from '@belay/git'
import { makeFolder } from '@belay/state'
import { inspect } from '../disk.ts'
import { type FileEntry, saveContent } from '../entry.ts'
import type { ObjectStore } from '../objects.ts'
import { type GitChange, objectsOf } from './changes.ts'
import { ask } from './command.ts'
import { stagedAgainst } from './staging.ts'
import { headOf, STAGED, type View } from './view.ts'

/** A pack's header ends with the number of its objects. */
const PACK_HEADER = 12

/**
 * Leaves out the paths at which the index had just what `commit` has, which HEAD stood at. `index` is a copy of the index
 * from then, if that has been changed already.
 */
export async function withoutCommitted(
  repository: Repository,
  changes: GitChange[],
  commit?: string,
  index?: string,
): Promise<GitChange[]> {
  if (!commit || !changes.some(({ key, before }) => before && key.startsWith(STAGED))) return changes
  const staged = await stagedAgainst(repository, commit, index)
  return changes.filter(({ key }) => !key.startsWith(STAGED) || staged.has(key))
}

/** Saves what only the `before` of these changes reaches, once they have led to `next`. Throws if some of it is gone. */
export async function saveUnreachable(
  repository: Repository,
  objects: ObjectStore,
  changes: GitChange[],
  next: View,
): Promise<FileEntry | undefined> {
  const wanted = changes.flatMap(({ key, before }) => objectsOf(key, before))
  if (wanted.length === 0) return undefined
  // What only a remote's branch or another worktree holds may be gone tomorrow, with no step to save it.
  const held = [...next.values].flatMap(([key, id]) =>
    /^refs\/(heads|tags)\//.test(key) && !next.elsewhere.has(key) ? objectsOf(key, id) : [],
  )
  const lines = [...wanted, ...[...new Set([...held, headOf(next.values).commit ?? []].flat())].map((id) => `^${id}`)]
  const draft = objects.draft()
  try {
    await ask(repository, ['pack-objects', '--revs', '--stdout', '-q'], { lines, to: draft })
    const entry: FileEntry = { type: 'file', mode: 0o600, size: inspect(draft)?.size ?? 0 }
    if ((await buffer(fs.createReadStream(draft, { end: PACK_HEADER - 1 }))).readUInt32BE(PACK_HEADER - 4) === 0)
      return undefined
    await saveContent(objects, draft, entry)
    return entry
  } finally {
    fs.rmSync(draft, { force: true })
  }
}

/** A folder of objects beside the repository's own. Saved packs are tried there, so a history with a hole never gets in. */
export class Quarantine {
  private readonly folder: string
  private readonly env: Record<string, string>

  constructor(
    private readonly repository: Repository,
    private readonly objects: ObjectStore,
  ) {
    this.folder = objects.draft()
    makeFolder(join(this.folder, 'info'))
    fs.writeFileSync(join(this.folder, 'info', 'alternates'), `${join(repository.commonDir, 'objects')}\n`)
    this.env = { GIT_OBJECT_DIRECTORY: this.folder }
  }

  /** Adds a saved pack. Returns why not if that is damaged. One that has been pruned is passed over. */
  async add({ object = '', size }: FileEntry): Promise<string | undefined> {
    const from = join(this.folder, 'saved.tmp')
    try {
      await fs.promises.writeFile(from, this.objects.stream(object, size))
      await ask(this.repository, ['index-pack', '--stdin'], { from, env: this.env })
    } catch (error) {
      return errorCode((error as Error).cause) === 'ENOENT' ? undefined : errorMessage(error)
    }
  }

  /** Whether all that these objects lead to is there: with the packs that have been added, or in the repository `alone`. */
  isComplete(tips: string[], alone = false): Promise<boolean> {
    const check = ['rev-list', '--objects', '--quiet', '--stdin', '--not', '--branches', '--tags']
    return ask(this.repository, check, { lines: tips, env: alone ? undefined : this.env }).then(
      () => true,
      () => false,
    )
  }

  /** Puts into the repository what these objects need. */
  async release(tips: string[]): Promise<void> {
    if (await this.isComplete(tips, true)) return
    const { repository, env } = this
    const pack = join(this.folder, 'needed.tmp')
    const held = await ask(repository, ['rev-parse', '--not', '--branches', '--tags'])
    await ask(repository, ['pack-objects', '--revs', '--stdout', '-q'], { lines: [...tips, ...held], to: pack, env })
    await ask(repository, ['index-pack', '--stdin'], { from: pack })
  }

  remove(): void {
    fs.rmSync(this.folder, { recursive: true, force: true })
  }
}

// The content of a change as the page gets it, with secrets masked.
import { extname, resolve } from 'node:path'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { attempt, SetupError } from '@belay/errors'
import type {} from '@belay/guard-secrets'
import { type Entry, isOwn, MAX_COMPARED_MB } from '@belay/snapshots'
import { formatHunks, type Hunk, splitLines } from '@belay/workspace'
import type { Context } from 'cordis'
import type { Counts, Pair, Patch, Replies } from './api.ts'
import { type History, isFile } from './history.ts'

const IMAGES: Record<string, string | undefined> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.avif': 'image/avif',
  '.bmp': 'image/bmp',
  '.ico': 'image/x-icon',
}

const MAX_SECRET_BYTES = 256 * 1024

function entryOf(side: Pair['before']): Entry | undefined {
  if (side?.type === 'link') return { type: 'link', target: side.target ?? '' }
  return side && { type: 'file', mode: side.mode, size: side.size, object: side.object }
}

const imageType = ({ path }: Pair): string | undefined => IMAGES[extname(path).toLowerCase()]

export class Contents {
  /** A step never changes. */
  private readonly counted = new Map<number, Promise<Counts>>()

  constructor(private readonly ctx: Context) {}

  async patches(files: Pair[]): Promise<Patch[]> {
    for (const file of files) this.learnSecrets(file)
    const patches: Patch[] = []
    for (const file of files) patches.push(await this.patch(file))
    return patches
  }

  async texts(file: Pair): Promise<Replies['contents']> {
    const compared = await this.compare(file)
    if (compared.kind !== 'text') throw new SetupError(`${file.path} cannot be shown as text.`)
    return { old: this.masked(file, compared.old).join(''), now: this.masked(file, compared.now).join('') }
  }

  images(file: Pair): Replies['images'] {
    const url = (side: Pair['before']): string | undefined => {
      const isShown = side && side.size <= MAX_COMPARED_MB * 2 ** 20 && imageType(file)
      const bytes = isShown ? attempt(() => this.ctx.snapshots.content(entryOf(side))) : undefined
      return bytes && `data:${imageType(file)};base64,${bytes.toString('base64')}`
    }
    return { before: url(file.before), after: url(file.after) }
  }

  counts(history: History, step: number): Promise<Counts> {
    const counting = this.counted.get(step) ?? this.count(history, step)
    this.counted.set(step, counting)
    return counting
  }

  private async count(history: History, number: number): Promise<Counts> {
    const changes = history.get(number)?.step.changes.filter((change) => isOwn(change) && isFile(change)) ?? []
    const objects = (side: 'before' | 'after'): Set<unknown> =>
      new Set(
        changes.flatMap((change) =>
          change.before && change.after ? [] : (change[side]?.type === 'file' && change[side].object) || [],
        ),
      )
    const [gone, come] = [objects('before'), objects('after')]
    const total = { added: 0, removed: 0 }
    for (const change of changes) {
      const only = change.before && change.after ? undefined : (change.before ?? change.after)
      const isMoved = only?.type === 'file' && gone.has(only.object) && come.has(only.object)
      const compared =
        isMoved || (change.after ?? change.before)?.type === 'link'
          ? undefined
          : await this.ctx.snapshots.compare(change)
      if (compared?.kind === 'text')
        Object.assign(total, { added: total.added + compared.added, removed: total.removed + compared.removed })
      // A diff that the person has opened must not wait for this.
      await yieldToOthers()
    }
    return total
  }

  /** Its values may also be in a copy of it, though the file itself has gone or changed since. */
  private learnSecrets({ path, oldPath = path, before, after }: Pair): void {
    const { secrets, snapshots, workspace } = this.ctx
    for (const [name, side] of [
      [oldPath, before],
      [path, after],
    ] as const) {
      if (!side || side.size > MAX_SECRET_BYTES || !workspace.isConcealed(resolve(workspace.root, name))) continue
      secrets.learn(name, attempt(() => snapshots.content(entryOf(side))?.toString()) ?? '')
    }
  }

  private compare({ before, after }: Pair): ReturnType<Context['snapshots']['compare']> {
    return this.ctx.snapshots.compare({ before: entryOf(before), after: entryOf(after) })
  }

  private async patch(file: Pair): Promise<Patch> {
    const { before, after } = file
    if (before?.object && before.object === after?.object) return { kind: 'same' }
    if (before?.type !== 'file' && after?.type !== 'file') return { kind: 'link' }
    const compared = await this.compare(file)
    if (compared.kind !== 'text')
      return { kind: compared.kind === 'binary' && imageType(file) ? 'image' : compared.kind }
    const { old, now, hunks, added, removed } = compared
    if (hunks.length === 0) return { kind: 'same' }
    // Lines are compared as they are, so that a secret that has changed still shows as a change.
    const [maskedOld, maskedNow] = [this.masked(file, old), this.masked(file, now)]
    const shown = hunks.map((hunk) => withLines(hunk, maskedOld, maskedNow))
    const isBytewise = (lines: string[], side: Pair['before']): boolean =>
      side?.type === 'file' &&
      !(side.size >= 2 * lines.join('').length && this.ctx.snapshots.content(entryOf(side))?.includes(0))
    return {
      kind: 'text',
      patch: `${formatHunks(shown).join('\n')}\n`,
      hunks: hunks.map(({ lines: _, ...place }) => place),
      canUndoHunks: !file.oldPath && isBytewise(old, before) && isBytewise(now, after),
      added,
      removed,
    }
  }

  /** As many lines as it is given. Of a file of secrets, only the names of settings are left. */
  private masked({ path, oldPath = path }: Pair, lines: string[]): string[] {
    const { session, workspace } = this.ctx
    if ([path, oldPath].some((name) => workspace.isConcealed(resolve(workspace.root, name))))
      return lines.map((line) =>
        line.replace(/^(\s*(?:export\s+)?[A-Za-z_][\w.-]{0,63}\s*=(?![=\s]*$))?.*\S/, '$1[masked]'),
      )
    const whole = splitLines(session.masked(lines.join('')))
    return whole.length === lines.length ? whole : session.masked(lines)
  }
}

function withLines(hunk: Hunk, old: string[], now: string[]): Hunk {
  let [from, to] = [hunk.oldStart - 1, hunk.newStart - 1]
  const lines = hunk.lines.map((line) => {
    const sign = line.charAt(0)
    if (sign === '\\') return line
    const text = sign === '-' ? old[from] : now[to]
    if (sign !== '+') from++
    if (sign !== '-') to++
    return sign + (text ?? '').replace(/\n$/, '')
  })
  return { ...hunk, lines }
}

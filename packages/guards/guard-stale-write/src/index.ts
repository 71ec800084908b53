import { statSync } from 'node:fs'
import { join } from 'node:path'
import { attempt } from '@belay/errors'
import { type Call, type Denial, deny, type WriteEffect } from '@belay/hooks'
import { realPath } from '@belay/paths'
import { RollingFile, sha256 } from '@belay/state'
import { fileVersion, normalize, statedEncoding } from '@belay/workspace'
import type { Context } from 'cordis'
import { firstUnseen, type SeenLines, wholeFileSeen, withPage } from './seen-lines.ts'

export const name = 'guard-stale-write'
export const inject = ['hooks', 'session', 'workspace']

const digest = (text: string): string => sha256(text).slice(0, 32)

/** Ignores line ends and the byte-order mark, which another agent may write differently than predicted. */
const comparable = (text: string): string => normalize(text).replace(/^\ufeff/, '')

function writesOf({ footprint }: Call): WriteEffect[] {
  return footprint.filter((effect) => effect.kind === 'write')
}

/** The version of what an overwrite would lose. Whatever is not a readable file is for the tool to report. */
function currentVersion(path: string): string | undefined {
  const stats = attempt(() => statSync(path))
  return stats?.isFile() && stats.size > 0 ? attempt(() => fileVersion(path)) : undefined
}

export function apply(ctx: Context): void {
  const { hooks, session, workspace } = ctx
  const folder = join(session.folder, 'state', 'stale-write')
  // One small file for each path, so a call costs the same however many files the session has seen.
  const recordOf = ({ agent = '' }: Call, path: string): RollingFile<{ sight?: SeenLines }> =>
    new RollingFile(`${folder}/${digest(`${agent}\0${realPath(path)}`)}.json`, 1)
  /** Takes no lock. If two processes of a session overwrite each other's record, the agent only reads again. */
  const updateRecord = (call: Call, path: string, change: (sight: SeenLines | undefined) => SeenLines): void => {
    const file = recordOf(call, path)
    const known = file.get()?.sight
    const sight = change(known)
    if (JSON.stringify(sight) !== JSON.stringify(known)) file.set({ sight })
  }
  /** The text that a call will write to each path, if the agent has seen all of it. Kept only in memory. */
  const expectedTexts = new WeakMap<Call, Map<string, string>>()

  /** Denies an overwrite of `path` unless the agent has seen all of its current content. */
  const checkOverwrite = (call: Call, path: string): Denial | undefined => {
    const version = currentVersion(path)
    if (!version) return undefined
    const { sight } = recordOf(call, path).get() ?? {}
    const refuse = (rule: string, problem: string, step: string): Denial =>
      deny(rule, `${workspace.display(path)} ${problem}. ${step} before you replace it, or edit just a part of it.`)
    if (!sight) return refuse('unread', 'exists, and you have not read it', 'Read it')
    if (sight.version !== version) return refuse('changed', 'has changed since you read it', 'Read it again')
    const line = firstUnseen(sight)
    if (line && sight.tooLong) {
      const problem = `Line ${sight.tooLong} of ${workspace.display(path)} is too long to be read in full`
      const step = 'Edit just a part of the file, or delete it first if none of it is needed.'
      return deny('partly-read', `${problem}. ${step}`)
    }
    return line ? refuse('partly-read', 'was read only in part', `Read it again from line ${line} on`) : undefined
  }

  // Belay does not see what a host's own tools have shown to the model.
  const check = (call: Call): Denial | undefined =>
    (call.executor?.detached ? [] : writesOf(call))
      .filter(({ overwrites, arg, patch }) => overwrites && (arg || patch))
      .map(({ path }) => checkOverwrite(call, path))
      .find(Boolean)

  /** An edited or moved file counts as fully seen if every file that it came from was fully seen. */
  const knowsSources = (call: Call, path: string): boolean =>
    !checkOverwrite(call, path) &&
    call.footprint.every((effect) => effect.kind !== 'read' || !checkOverwrite(call, effect.path))

  hooks.register({ name: 'stale-write', phase: 'check', order: 200, before: check })

  hooks.register({
    name: 'stale-write',
    phase: 'record',
    // Runs first, so that a denial here leaves nothing pending in another guard.
    order: 50,
    async before(call) {
      // Check again, since the file may have changed while the call waited for approval or for a lock.
      const late = check(call)
      if (late) return late
      const texts = new Map<string, string>()
      for (const { path, overwrites, content } of writesOf(call)) {
        const text = content && (overwrites || knowsSources(call, path)) ? await content() : undefined
        if (text !== undefined) texts.set(path, text)
      }
      expectedTexts.set(call, texts)
    },
  })

  hooks.register({
    name: 'stale-write',
    phase: 'review',
    order: 200,
    async after(call, { status, shown = [] }) {
      if (status !== 'ok') return
      for (const [path, text] of expectedTexts.get(call) ?? []) {
        // A formatter may have changed the file since the write, so compare it with the expected text.
        const file = await workspace.readText(path, statedEncoding(call.args)).catch(() => undefined)
        if (!file || comparable(file.text) !== comparable(text)) continue
        updateRecord(call, path, () => wholeFileSeen(fileVersion(path, file.bytes)))
      }
      for (const page of shown) updateRecord(call, page.path, (sight) => withPage(sight, page))
    },
  })
}

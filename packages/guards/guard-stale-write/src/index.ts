import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { type Call, type Denial, deny, realPath, type WriteEffect } from '@belay/hooks'
import type { StateFile } from '@belay/session'
import { fileVersion, normalize } from '@belay/workspace'
import type { Context } from 'cordis'
import { firstUnseen, type Sight, wholeSight, withPage } from './sight.ts'

export const name = 'guard-stale-write'
export const inject = ['hooks', 'session', 'workspace']

/** What one agent knows of one file. */
interface Knowledge {
  sight?: Sight
  /** A call is about to give the file a text that the agent knows all of. This is its digest. */
  expected?: string
}

const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32)

/** Another agent may write other line ends, or another mark, than were foreseen. */
const textDigest = (text: string): string => digest(normalize(text).replace(/^\ufeff/, ''))

function writesOf({ footprint }: Call): WriteEffect[] {
  return footprint.filter((effect) => effect.kind === 'write')
}

/** The version of what an overwrite would lose. Whatever is not a readable file is for the tool to report. */
function versionAtStake(path: string): string | undefined {
  try {
    const stats = statSync(path)
    return stats.isFile() && stats.size > 0 ? fileVersion(path) : undefined
  } catch {
    return undefined
  }
}

export function apply(ctx: Context): void {
  const { hooks, session, workspace } = ctx
  // One small file for each path, so a call costs the same however many files the session has seen.
  const knowledge = ({ agent = '' }: Call, path: string): StateFile<Knowledge> =>
    session.state(`stale-write/${digest(`${agent}\0${realPath(path)}`)}`, 1, () => ({}))

  /** Why the agent may not overwrite `path`. Nothing if it has seen all that is there. */
  const objection = (call: Call, path: string): Denial | undefined => {
    const version = versionAtStake(path)
    if (!version) return undefined
    const { sight } = knowledge(call, path).get()
    const refuse = (rule: string, problem: string, step: string): Denial =>
      deny(rule, `${workspace.display(path)} ${problem}. ${step} before you replace it, or edit just a part of it.`)
    if (!sight) return refuse('unread', 'exists, and you have not read it', 'Read it')
    if (sight.version !== version) return refuse('changed', 'has changed since you read it', 'Read it again')
    const line = firstUnseen(sight)
    if (line && sight.tooLong) {
      const problem = `Line ${sight.tooLong} of ${workspace.display(path)} is too long to be read in full`
      return deny(
        'partly-read',
        `${problem}. Edit just a part of the file, or delete it first if none of it is needed.`,
      )
    }
    return line ? refuse('partly-read', 'was read only in part', `Read it again from line ${line} on`) : undefined
  }

  const check = (call: Call): Denial | undefined =>
    writesOf(call)
      .filter(({ overwrites, arg, patch }) => overwrites && (arg || patch))
      .map(({ path }) => objection(call, path))
      .find(Boolean)

  /** A changed or moved file is known in full if all that it was made from is. */
  const knowsSources = (call: Call, path: string): boolean =>
    !objection(call, path) && call.footprint.every((effect) => effect.kind !== 'read' || !objection(call, effect.path))

  hooks.register({ name: 'stale-write', phase: 'check', order: 200, before: check })

  hooks.register({
    name: 'stale-write',
    phase: 'record',
    // First, so that its refusal leaves nothing pending in another guard.
    order: 50,
    async before(call) {
      // The file may have changed while a person made up their mind, or while another process had its turn.
      const late = check(call)
      if (late) return late
      for (const { path, overwrites, content } of writesOf(call)) {
        const text = content && (overwrites || knowsSources(call, path)) ? await content() : undefined
        if (text !== undefined) knowledge(call, path).update((known) => ({ ...known, expected: textDigest(text) }))
      }
    },
  })

  hooks.register({
    name: 'stale-write',
    phase: 'review',
    order: 200,
    async after(call, { status, shown = [] }) {
      for (const { path } of writesOf(call)) {
        const state = knowledge(call, path)
        const { expected } = state.get()
        if (!expected) continue
        // A formatter may have had its turn since, so the file is compared with what was foreseen.
        const file = await workspace.readText(path).catch(() => undefined)
        const whole = status === 'ok' && file && textDigest(file.text) === expected
        state.update(({ sight }) => ({ sight: whole ? wholeSight(fileVersion(path, file.bytes)) : sight }))
      }
      for (const page of status === 'ok' ? shown : []) {
        const state = knowledge(call, page.path)
        const { sight } = state.get()
        if (JSON.stringify(withPage(sight, page)) === JSON.stringify(sight)) continue
        state.update((known) => ({ ...known, sight: withPage(known.sight, page) }))
      }
    },
  })
}

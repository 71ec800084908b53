import { statSync } from 'node:fs'
import { SetupError } from '@belay/errors'
import { Grants } from '@belay/guard-approval'
import { PostedQuestions } from '@belay/hooks'
import type { Context } from 'cordis'
import type { Api, Pulse, Questions } from './api.ts'
import { changes } from './changes.ts'
import { Contents } from './contents.ts'
import { History } from './history.ts'
import { questions } from './questions.ts'
import { preview, revert } from './reverting.ts'
import { timeline } from './timeline.ts'

export interface Sources extends Pick<Api, 'status' | 'budget'> {
  /** It has `snapshots`, `workspace` and `secrets`. */
  ctx: Context
  locked(): Pulse['locked']
}

/** The fields that hold what a call or a person has said. Those that name things stay whole, since the page sends them back. */
const PROSE = new Set('summary title text prompt output reason reasons reach detail warnings message'.split(' '))

export function methods({ ctx, locked, status, budget }: Sources): Api {
  const { snapshots, session } = ctx
  const { store } = session
  const contents = new Contents(ctx)
  const history = (): History => new History(snapshots)

  function masked<Reply>(reply: Reply): Reply {
    return JSON.parse(JSON.stringify(reply, (key, value) => (PROSE.has(key) ? session.masked(value) : value)))
  }

  /** A refusal and a revocation only tighten, so any page may give them. */
  function decide(approves: boolean, apply: () => void): Questions {
    const lock = approves && locked()
    if (lock) throw new SetupError(`${lock.reason} To let it approve, run this in a terminal: ${lock.command}`)
    apply()
    return masked(questions(store))
  }

  return {
    pulse() {
      const sessions = store.sessions()
      const sizes = sessions.slice(-10).map((id) => statSync(store.log(id).path, { throwIfNoEntry: false })?.size)
      const { waiting, grants } = questions(store, [])
      return {
        workspace: store.workspace,
        lastStep: snapshots.lastStep(),
        logStamp: [sessions.length, ...sizes].join(),
        questions: waiting.length + grants.filter((grant) => grant.status === 'request').length,
        locked: locked(),
      }
    },
    timeline: (request) => masked(timeline(store, history(), request)),
    counts: ({ step }) => contents.counts(history(), step),
    changes: (scope) => masked(changes(store, history(), scope, snapshots.lastStep())),
    patches: ({ files }) => contents.patches(files),
    contents: (file) => contents.texts(file),
    images: (file) => contents.images(file),
    preview: async (request) => masked(await preview(snapshots, request)),
    revert: async (request) => masked(await revert(snapshots, request)),
    questions: () => masked(questions(store)),
    answer: ({ id, answer }) =>
      decide(answer !== 'reject', () => {
        if (!new PostedQuestions(store).answer(id, answer)) throw new SetupError('That question is no longer waiting.')
      }),
    grant: ({ id, action }) =>
      decide(action !== 'revoke', () => {
        const grants = new Grants(store)
        if (action === 'revoke') grants.revoke(id)
        else grants.allow(id, action === 'once')
      }),
    status: async (request) => masked(await status(request)),
    budget: async (request) => masked(await budget(request)),
  }
}

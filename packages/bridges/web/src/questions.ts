import { describePermits, Grants } from '@belay/guard-approval'
import { PostedQuestions, storedCallsIn, summarizeArguments } from '@belay/hooks'
import type { WorkspaceStore } from '@belay/session'
import type { Questions } from './api.ts'
import { clip } from './entries.ts'

/** A host's prompt can only be open in a session that has been at work lately. */
const RECENT_SESSIONS = 10

export function questions(store: WorkspaceStore, sessions = store.sessions()): Questions {
  const elsewhere = sessions.slice(-RECENT_SESSIONS).flatMap((session) =>
    storedCallsIn(store.sessionFolder(session)).flatMap(({ state: { call, verdict } }) =>
      verdict.decision === 'ask'
        ? {
            id: call.id,
            session,
            summary: clip(`${call.name} ${summarizeArguments(call.args)}`),
            reason: verdict.reason,
          }
        : [],
    ),
  )
  const grants = new Grants(store)
    .list()
    .filter(({ status, prompted }) => status !== 'request' || !prompted)
    .reverse()
    .map(({ id, status, session, time, summary, reason, permits, onceOnly }) => ({
      ...{ id, status, session, time, summary, reason },
      reach: onceOnly || status === 'once' || permits.length === 0 ? undefined : describePermits(permits),
    }))
  return { waiting: new PostedQuestions(store).list(), elsewhere, grants }
}

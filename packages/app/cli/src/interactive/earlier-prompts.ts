import type { WorkspaceStore } from '@belay/session'

/** As many as the editor keeps. */
const HISTORY = 100
/** How far back earlier prompts are looked for, so that starting costs the same after a year of sessions. */
const RECORDS_SEARCHED = 5000

/** The prompts of the workspace's latest sessions, newest first. The logs have them, with secrets masked. */
export function earlierPrompts(store: WorkspaceStore): string[] {
  const prompts = new Set<string>()
  let searched = 0
  try {
    for (const id of store.sessions().reverse()) {
      for (const record of store.log(id).reversed()) {
        if (record.type === 'prompt') prompts.add(record.text)
        if (++searched === RECORDS_SEARCHED || prompts.size === HISTORY) return [...prompts]
      }
    }
  } catch {
    // An old log that cannot be read is no reason to refuse a new session.
  }
  return [...prompts]
}

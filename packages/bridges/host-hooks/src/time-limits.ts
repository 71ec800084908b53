/** What `install` sets as the host's time limit for a hook. */
export const HOST_TIMEOUT_SECONDS = 60
/** A host lets a call through when its hook times out, so Belay answers well before that. */
export const DEADLINE_SECONDS = 45

/** Whether a protection applies, according to the plugin that provides it. */
export interface Assurance {
  given: boolean
  /** What provides it, or why it is missing, as a sentence fragment. */
  text: string
}

/** What the sandbox lets a call's commands do, besides the effects that were approved. Every path is real. */
export interface Confinement {
  /** The call was allowed because it is contained, so it must not run without the sandbox. */
  required: boolean
  /** Commands may change what undo covers. */
  workspaceWritable: boolean
  /** Other workspaces in which undo records the call. They are writable as the workspace is. */
  neighbours?: readonly string[]
  /** The whole network is open. */
  network: boolean
  /** The hosts that are open through the proxy, as in `allowedHosts`. Absent if commands get no shared network. */
  hosts?: readonly string[]
  allowedPaths: readonly string[]
  /** The user has allowed writing these for good, or for this task. */
  grantedPaths?: readonly string[]
  /** Git may have to replace these, so they are writable though they are protected or not covered. */
  replacedByGit?: readonly string[]
  /** They stay read-only, unless they were approved by name. */
  protectedPaths: readonly string[]
  /** The temporary folder is writable, and for a script the `others` too, except for their `reserved` entries. */
  scratch: { folder: string; others?: readonly string[]; reserved: readonly string[] }
}

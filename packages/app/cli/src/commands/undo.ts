import type { Command } from '../command.ts'
import { reversalCommand } from '../reversal.ts'

export const command: Command = reversalCommand(
  'undo',
  `By default, the latest step that changed something. Your own edits between steps are kept, and a later
edit of the same file is merged. If that is not clean, nothing changes. No ref moves without --git.`,
)

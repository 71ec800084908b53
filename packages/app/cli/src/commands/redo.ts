import type { Command } from '../command.ts'
import { reversalCommand } from '../reversal.ts'

export const command: Command = reversalCommand(
  'redo',
  'By default, the latest undo, with all that it did to git. It also brings back what `belay undo --force` overwrote.',
)

import { win32 } from 'node:path'
import type { ExecEffect } from '@belay/hooks'

const BELAY = /^belay(-agent)?(@.*|\.(c?js|cmd))?$/i
const LAUNCHERS = /^(node|tsx|npx|npm|pnpm|pnpx|yarn|bun|bunx)(\.exe|\.cmd)?$/i
/** What decides how far the agent may go, or overrides the user's own edits: a command, and a word that it must have. */
const FOR_THE_USER = [
  ...['grants', 'trust', 'init', 'install', 'uninstall'].map((name) => [name]),
  ['budget', 'mark'],
  ['budget', 'accept'],
  ['call', '--yes'],
  ['undo', '--force'],
  ['redo', '--force'],
]

/** The command of Belay's that `exec` runs, if it is one that only the user may run. */
export function reservedCommand({ argv }: ExecEffect): string | undefined {
  const names = argv.map((word) => win32.basename(word))
  const at = names.findIndex((name) => BELAY.test(name))
  if (at === -1 || (at > 0 && !LAUNCHERS.test(names[0] ?? ''))) return undefined
  const words = argv.slice(at + 1).filter((word) => word !== '--' && !BELAY.test(word))
  const found = FOR_THE_USER.find(([name, word]) => words[0] === name && (!word || words.includes(word)))
  return found && `belay ${found.join(' ')}`
}

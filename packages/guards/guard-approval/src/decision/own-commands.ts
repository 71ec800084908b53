import { win32 } from 'node:path'
import type { ExecEffect } from '@belay/hooks'

const BELAY = /^belay(-agent)?(@.*|\.(js|cmd))?$/i
const LAUNCHERS = /^(node|tsx|npx|npm|pnpm|pnpx|yarn|bun|bunx)(\.exe|\.cmd)?$/i
/** What decides how far the agent may go. */
const FOR_THE_USER = /^(grants|trust|uninstall|budget(?= (.* )?mark( |$))|call(?= (.* )?--yes( |$)))(?= |$)/s

/** The command of Belay's that `exec` runs, if it is one that only the user may run. */
export function reservedCommand({ argv }: ExecEffect): string | undefined {
  const names = argv.map((word) => win32.basename(word))
  const at = names.findIndex((name) => BELAY.test(name))
  if (at === -1 || (at > 0 && !LAUNCHERS.test(names[0] ?? ''))) return undefined
  const words = argv.slice(at + 1).filter((word) => word !== '--' && !BELAY.test(word))
  const name = FOR_THE_USER.exec(words.join(' '))?.[1]
  return name && `belay ${{ budget: 'budget mark', call: 'call --yes' }[name] ?? name}`
}

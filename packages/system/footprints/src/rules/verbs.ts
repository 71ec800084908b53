// The verbs of command-line programs, for subcommands that no rule lists.

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/))

const READING = words(`
  get list ls ll lsd describe show view inspect retrieve read cat print find lookup tail follow wait validate verify
  whoami explain exists count compare estimate simulate download fetch dump peek ping lint browse help completion can`)

/** What these do cannot be taken back, whatever the program is. */
const DESTROYING = words(`
  delete del destroy drop purge wipe erase truncate flush flushall flushdb reset remove rm rmi rb rmdir prune forget nuke
  obliterate terminate teardown revoke rollback clear expunge deprovision decommission unpublish yank shred drain fresh
  downgrade evict deregister unregister undeploy refund dropdb publish push`)

const CHANGING = words(`
  create add new put set unset update upgrade edit modify patch replace apply import upload send post write copy cp move
  mv rename sync restore recover start stop restart reboot resume suspend pause kill cancel abort enable disable attach
  detach associate disassociate assign unassign grant invite approve reject merge close reopen promote scale resize rotate
  exec execute invoke trigger submit retry rerun redeploy migrate install uninstall up down launch provision link unlink
  lock unlock login logout register transfer purchase capture void expire mute unmute resolve archive empty clean cleanup`)

/** These also name groups of subcommands, as in `aws logs delete-log-group` and `gcloud run services list`. */
const ALSO_NOUNS: Record<string, Verb['effect']> = {
  ...Object.fromEntries(
    [
      ...words(`log logs status info history search query scan diff plan preview top watch check checks version versions
        stats events metrics usage output outputs docs open pull export filter test`),
    ].map((word) => [word, 'reads']),
  ),
  run: 'changes',
  deploy: 'destroys',
}

export interface Verb {
  effect: 'reads' | 'changes' | 'destroys'
  isAlsoNoun?: true
}

/** `db:drop`, `delete-log-group` and `purgeQueue` each have several. */
export function piecesOf(word: string): string[] {
  return word
    .replace(/(?<=[a-z])(?=[A-Z])/g, '-')
    .toLowerCase()
    .split(/[-:_]/)
}

/** The first verb among the pieces of a word. One that is also a noun counts only if there is no other. */
export function verbIn(word: string): Verb | undefined {
  // A word in capitals is a name.
  if (!/[a-z]/.test(word)) return undefined
  if (/^(info|status|diff|top)$/.test(word)) return { effect: 'reads' }
  const pieces = piecesOf(word)
  for (const piece of pieces) {
    if (READING.has(piece)) return { effect: 'reads' }
    if (DESTROYING.has(piece)) return { effect: 'destroys' }
    if (CHANGING.has(piece)) return { effect: 'changes' }
  }
  const noun = pieces.findLast((piece) => Object.hasOwn(ALSO_NOUNS, piece))
  return noun === undefined ? undefined : { effect: ALSO_NOUNS[noun] ?? 'changes', isAlsoNoun: true }
}

/** The verb of a subcommand of several words, and how many of the words lead up to and include it. */
export function findVerb(subcommand: readonly string[]): (Verb & { length: number }) | undefined {
  const found = subcommand.flatMap((word, index) => {
    const verb = verbIn(word)
    return verb ? { ...verb, length: index + 1 } : []
  })
  const certain = found.find(({ isAlsoNoun }) => !isAlsoNoun)
  // `deploy api-logs` deploys.
  return certain ?? found.find(({ effect }) => effect === 'destroys') ?? found.at(-1)
}

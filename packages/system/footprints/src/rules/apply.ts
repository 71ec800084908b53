// Turns what a rule says of a command into effects.

import { causeOf, type Effect, isChange } from '@belay/hooks'
import { isKnown } from '@belay/shell-syntax'
import type { Run } from '../run.ts'
import { type Classified, classify } from './classify.ts'
import type { Inner } from './pattern.ts'
import type { Listing } from './rule-book.ts'
import { serverOf } from './server.ts'

export interface Ruling extends Classified {
  listing: Listing
}

const REASONS = {
  remote: 'may change something on a server',
  history: "may lose the repository's history",
  privilege: "changes the system's set-up",
  device: 'changes a disk',
  process: 'controls processes outside this command',
  schedule: 'leaves something that runs later on its own',
  other: 'may destroy something',
}

/** What each of the rules says of a command with these arguments. */
export function rulings(run: Run, listings: readonly Listing[], args: readonly string[]): Ruling[] {
  const sources = { input: run.input, text: (file: string): string => run.text(file) }
  return listings.flatMap((listing) => {
    const found = classify(listing, args, sources)
    return found ? { ...found, listing } : []
  })
}

/** Notes the effects of a ruling. `program` starts the action, as `php artisan` does. */
export function applyRuling(run: Run, ruling: Ruling, program: readonly string[]): void {
  const { verdict, words, inner, destination, listing } = ruling
  run.decidedBy(listing)
  if (words.length > 0) run.rename(...program, ...words)
  if (verdict === 'looks') return
  const changes = verdict === 'changes' || (inner?.elsewhere === true && !onlyReadsElsewhere(run, inner))
  // A yes to one command there is none to the next.
  if (changes && inner?.elsewhere) run.name(inner.script ?? inner.candidates[0]?.join(' '))
  const { risk = 'remote' } = listing.rule
  const reason = listing.onlyAsks ? "is listed as a change by the workspace's belay.yml" : listing.rule.reason
  if (changes) run.risk(risk, reason ?? REASONS[risk])
  const hasService = risk === 'remote' || Boolean(listing.rule.reads?.length)
  const { port } = listing.rule
  const server = port ? serverOf(run, listing.rule) : undefined
  // A settings file may name another server than the usual one, so a change is not tied to that.
  if (port && server === '' && verdict === 'reads') run.usualServer(port)
  else if (verdict === 'reads' || verdict === 'uses' || (changes && hasService))
    run.network(server, port ? 'direct' : undefined, port)
  if (verdict === 'reads' && !changes) run.onlyReads()
  // A wrapper adds nothing to what it runs, and a script is the project's own code whatever its name is.
  if ((verdict === 'reads' || inner) && program.length === 1 && !program[0]?.includes(' ')) run.isClient()
  else run.unknown()
  if (destination !== undefined && destination !== '-')
    run.touch('write', destination, run.isFolder(destination) ? { partial: true } : {})
  if (inner && !inner.elsewhere) startInner(run, inner)
}

function startInner(run: Run, { candidates, script }: Inner): void {
  const argv = candidates.find(([program = '']) => run.knows(program)) ?? candidates[0] ?? []
  // Some wrappers take the whole command as one word.
  const text = script ?? (argv.length === 1 ? argv.find((word) => /\s/.test(word) && isKnown(word)) : undefined)
  if (text === undefined) run.startWithVariables(argv)
  else run.shell(text)
}

/** On another machine no file can be put back, so a command there must be known to change none. */
function onlyReadsElsewhere(run: Run, inner: Inner): boolean {
  const effects = run.foresee(() => startInner(run, inner))
  const isRead = (effect: Effect): boolean => {
    if (effect.kind === 'exec') return !effect.risk
    return effect.kind === 'unknown'
      ? !effect.destructive && causeOf(effects, effect)?.reads === true
      : !isChange(effect)
  }
  return effects.every(isRead)
}

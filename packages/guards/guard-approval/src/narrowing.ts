// An entry without `narrow` may name a whole group of subcommands, as `gh run` does, or call a read a change. Its summary
// has the command that the person was asked about, so its permits are worked out again from that.
import { shellFootprint } from '@belay/footprints'
import { actionOf, type ExecEffect } from '@belay/hooks'
import { commandPermit, wholeCommand } from './decision/command-permit.ts'
import { RISK_RULES } from './decision/concerns.ts'
import type { Permit } from './decision/memory.ts'

function isAbout({ subject }: Permit, exec: ExecEffect): boolean {
  const [given, action] = [`${subject} `, `${actionOf(exec)} `]
  const words = subject.split(' ')
  const isSameCommand =
    subject === wholeCommand(exec) ||
    (action.startsWith(`${words[0]} `) && words.slice(1).every((word) => exec.argv.includes(word)))
  return action.startsWith(given) || isSameCommand
}

export function narrowed(permits: readonly Permit[], summary: string): Permit[] {
  if (!permits.some(({ kind }) => kind === 'command')) return [...permits]
  const command = summary.slice(summary.indexOf(' ') + 1)
  const execs = shellFootprint(command, { cwd: '/', home: '/' }).filter((effect) => effect.kind === 'exec')
  return permits.flatMap((permit) => {
    const about = permit.kind === 'command' ? execs.filter((exec) => isAbout(permit, exec)) : []
    if (about.length === 0) return permit
    // What git risks depends on the repository, which the summary does not show.
    const isRisk = permit.rule !== RISK_RULES.history && Object.values(RISK_RULES).includes(permit.rule)
    return about.flatMap((exec) => (isRisk && !exec.risk ? [] : commandPermit(permit.rule, exec)))
  })
}

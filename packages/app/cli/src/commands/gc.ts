import { listSome } from '@belay/snapshots'
import { type Command, EXIT } from '../command.ts'
import { SNAPSHOTS_ALONE } from '../steps.ts'

const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`

export const command: Command = {
  usage: ['gc'],
  help: `Removes this workspace's steps and sessions that are older than snapshots.keepDays, and the versions that
snapshots.keepMb has no room for. The store of a workspace that is gone stays until its newest step is that old.`,
  flags: { 'dry-run': { help: 'show what would be freed, and remove nothing' } },
  async run(cli) {
    const dryRun = cli.has('dry-run')
    const snapshots = (await cli.open(SNAPSHOTS_ALONE)).ctx.snapshots
    const { keepDays } = (await cli.open({ ...SNAPSHOTS_ALONE, withoutWorkspaceFile: true })).ctx.snapshots.retention
    const collected = await snapshots.gc({ dryRun, othersDays: keepDays, signal: cli.io.signal })
    if (cli.has('json')) {
      cli.out.json({ dryRun, ...collected })
      return EXIT.ok
    }
    const { bytes, steps, versions, lastCopies, sessions, workspaces } = collected
    const size = bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`
    cli.out.line(['bold', bytes === 0 ? 'Nothing to free.' : `${dryRun ? 'Would free' : 'Freed'} ${size}.`])
    if (steps.length > 0) cli.out.line(`  ${count(steps.length, 'step')}, up to number ${steps.at(-1)}`)
    if (versions.length > 0)
      cli.out.line(`  ${count(versions.length, 'old version')} of ${listSome([...new Set(versions)])}`)
    if (lastCopies.length > 0) cli.out.line(['yellow', '  among them the last copy of '], listSome(lastCopies))
    if (sessions.length > 0) cli.out.line(`  ${count(sessions.length, 'session')}: ${listSome(sessions)}`)
    for (const workspace of workspaces) cli.out.line(`  the store of ${workspace}, which is gone`)
    return EXIT.ok
  },
}

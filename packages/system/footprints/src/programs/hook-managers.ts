// Programs that install git's hooks. Those run later on their own, so this is one question that opens all that they write.
import { byRule, type Rule, type Table } from '../program.ts'
import { Repository } from './git-repository.ts'

/** Writes the repository's hooks and its settings. */
export const installsHooks: Rule = (run) => {
  run.unknown()
  if (run.args.some((word) => word === '--help' || word === '-h')) return
  const repository = new Repository(run)
  repository.record()
  const isHusky = run.names[0] === 'husky'
  run.touch('write', isHusky ? `${repository.root}/.husky` : `${repository.common}/hooks`)
  if (isHusky || run.names[0] === 'git') run.touch('write', `${repository.common}/config`)
  if (run.names[0] === 'git' && !run.args.includes('--local')) run.touch('write', run.home('.gitconfig'))
}

export const hookManagers: Table = {
  husky: {
    commands: { 'init install uninstall': installsHooks },
    alone: (run) => (run.argv.length > 1 ? run.unknown() : installsHooks(run)),
  },
  'pre-commit prek lefthook': { commands: { 'install uninstall': installsHooks }, otherwise: byRule() },
  'simple-git-hooks': installsHooks,
}

import { isKnown, shown } from '@belay/shell-syntax'
import type { Rule } from '../program.ts'
import { Repository } from './git-repository.ts'

/** Settings that can neither run a program nor send anything elsewhere. */
const PLAIN_SETTING =
  /^((user\.(name|email))|(color|advice|log|status|i18n|column)\..*|core\.(quotepath|autocrlf|eol|filemode|ignorecase|abbrev|longpaths)|init\.defaultbranch|(commit|tag)\.gpgsign|pull\.(rebase|ff)|push\.(default|autosetupremote)|merge\.(ff|conflictstyle)|diff\.(renames|algorithm|noprefix)|safe\.directory|gc\.auto)$/i
const DOES_NOTHING = /^(|cat|true|false|:)$/
const NAMES_PROGRAM = /^(core\.(pager|editor|fsmonitor)|sequence\.editor|pager\..*|GIT_(PAGER|(SEQUENCE_)?EDITOR))$/i
const PLAIN_VARIABLE =
  /^GIT_((AUTHOR|COMMITTER)_(NAME|EMAIL|DATE)|TERMINAL_PROMPT|OPTIONAL_LOCKS|MERGE_AUTOEDIT|LFS_SKIP_SMUDGE|CONFIG_NOSYSTEM|DIR|WORK_TREE)$/

/** Applies `-C`, and flags `-c` settings and variables that could run a program while `.git` is writable. */
export const prepare: Rule = (run) => {
  const [flags] = run.globals
  for (const folder of flags?.values('-C') ?? []) run.enter(folder)
  const exported = run.state.exports()
  const settings = (flags?.values('-c') ?? []).map((setting) => setting.split(/=(.*)/s))
  for (const [name = '', value = ''] of [...settings, ...exported.filter(([name]) => name.startsWith('GIT_'))]) {
    if (PLAIN_SETTING.test(name) && isKnown(name)) continue
    if (PLAIN_VARIABLE.test(name) || (NAMES_PROGRAM.test(name) && DOES_NOTHING.test(value))) continue
    run.reading.unreadable(`it sets ${shown(name)}, which can make git run a program or write elsewhere`)
  }
  for (const [name, value] of exported) {
    if (/^(HOME|XDG_CONFIG_HOME|EDITOR|VISUAL)$/.test(name) && !DOES_NOTHING.test(value)) {
      run.reading.add([{ kind: 'unknown', reason: `it sets ${name}, which can change what git runs` }])
    }
  }
}

export const config: Rule = (run) => {
  const flags = run.flags(
    `--global --system --local --worktree -f,--file= -l,--list --get,--get-all,--get-regexp,--get-urlmatch --add --replace-all
     --unset,--unset-all,--remove-section,--rename-section -e,--edit --show-origin --show-scope --name-only --bool --int -z --type= --default=`,
    { changes: true },
  )
  const operands = [...flags.operands]
  const verb = /^(get|list|set|unset|edit|(rename|remove)-section)$/.test(operands[0] ?? '')
    ? operands.shift()
    : undefined
  const repository = new Repository(run)
  const outer = flags.has('--global') ? run.home('.gitconfig') : flags.has('--system') ? '/etc/gitconfig' : undefined
  const file = flags.value('-f') ?? outer
  const sets = verb
    ? !/^(get|list)$/.test(verb)
    : flags.has('--unset', '-e') || (operands.length > 1 && !flags.has('--get'))
  const [key = ''] = operands
  if (!sets) run.read(file ?? `${repository.common}/config`)
  else if (file) run.touch('write', file)
  else if (PLAIN_SETTING.test(key) && isKnown(key)) repository.record()
  else changeSettings(run)
}

/** A change to `.git/config` that decides what git runs later, or where it sends things. */
export const changeSettings: Rule = (run) => {
  const repository = new Repository(run)
  repository.record()
  run.touch('write', `${repository.common}/config`)
}

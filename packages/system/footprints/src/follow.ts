import { basename } from 'node:path'
import { either, type Input, isKnown, type Outcome, type Reading, type State, shown } from '@belay/shell-syntax'
import { identify } from './programs/index.ts'
import { followWithOwnRules } from './rules/follow.ts'
import { type Knowledge, Run } from './run.ts'

/** Variables that change which code a program runs, or give it flags that the command does not show. */
const LOADS_CODE = new RegExp(
  '^(PATH|LD_\\w+|DYLD_\\w+|BASH_ENV|ENV|BASH_FUNC.*|SHELLOPTS|PS4|GCONV_PATH|NODE_OPTIONS|PERL5OPT|\\w*PAGER|LESS\\w*' +
    '|TAR_OPTIONS|GREP_OPTIONS|RIPGREP_CONFIG_PATH|POSIXLY_CORRECT|UNZIP|ZIPOPT|CURL_HOME|WGETRC|RSYNC_RSH)$',
)

/** Follows a builtin or a program, given its expanded words. */
export function followProgram(
  knowledge: Knowledge,
  reading: Reading,
  argv: readonly string[],
  state: State,
  input: Input,
): Outcome {
  return reading.budget.nested(() => {
    const found = identify(argv)
    const run = new Run(reading, knowledge, argv, found, state, input)
    if (!isKnown(argv[0] ?? '')) {
      run.unreadable(`the name of the program, ${shown(argv[0] ?? '')}, is not known until the command runs`)
      // `$VENV/bin/python` is still some python.
      if (!isKnown(basename(argv[0] ?? ''))) return run.outcome
    }
    if (found.customPath) run.unknown()
    for (const [name, value] of found.builtin ? [] : state.exports()) {
      if (!LOADS_CODE.test(name) || value === '' || (name.endsWith('PAGER') && value === 'cat')) continue
      reading.add([{ kind: 'unknown', reason: `it sets ${name}, which can change what a program runs` }])
    }
    if (found.file) run.decidedBy({ name: found.names.join(' '), file: found.file })
    if (found.builtin) found.rule(run)
    else followWithOwnRules(run, argv, found.names.slice(0, 1), () => found.rule(run))
    return found.builtin ? run.outcome : { ...either(state), printed: run.outcome.printed }
  })
}

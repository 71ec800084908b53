import { posix } from 'node:path'
import { hole, isKnown } from '@belay/shell-syntax'
import type { FlagSpec, Flags } from '../flags.ts'
import { byRule, type CommandGroup, harmless, opaque, type Rule, risky } from '../program.ts'
import type { Run } from '../run.ts'
import { Repository } from './git-repository.ts'
import { changeSettings, config, prepare } from './git-settings.ts'
import { installsHooks } from './hook-managers.ts'
import { patchedNames } from './patches.ts'

type GitRule = (run: Run, flags: Flags, repository: Repository) => void

function command(spec: FlagSpec, rule: GitRule): Rule {
  return (run) =>
    run.args[0] === '--help' || run.args.join() === '-h' || rule(run, run.flags(spec), new Repository(run))
}

const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit', 'post-rewrite']
const TREE_HOOKS = ['post-checkout', 'post-merge', 'pre-merge-commit', 'pre-rebase', ...COMMIT_HOOKS]
const MESSAGE = '-m,--message= -F,--file=read'
const FILTERS = '--contains? --no-contains? --merged? --no-merged? --points-at= --sort= --format='

/** A read-only command. Most of its hundreds of flags only format output, so only those with effects are listed. */
function inspects(content: boolean, spec: FlagSpec = ''): Rule {
  const acting = '--output=write --ext-diff --open-files-in-pager? --show-signature'
  return command(`* ${acting} ${spec}`, (run, flags, { root }) => {
    if (flags.has('--ext-diff', '--open-files-in-pager', '--show-signature')) run.unknown('it runs another program')
    run.touch('search', root)
    for (const word of content ? flags.operands : []) {
      const [, inCommit] = /^[^:]*:(.+)/.exec(word) ?? []
      if (inCommit)
        run.touch('read', inCommit.startsWith('.') && inCommit.includes('/') ? inCommit : `${root}/${inCommit}`)
      else if (run.exists(word)) run.read(word)
    }
  })
}

/** Prints the names of files under the current folder: always, or if an argument is like `flag`. */
function printsFiles(rule: Rule, flag?: RegExp): Rule {
  return (run) => {
    rule(run)
    const some = (pattern: RegExp): boolean => run.args.some((word) => pattern.test(word))
    if ((flag && !some(flag)) || some(/\.\.|^[:/]|\0|^--full-name/) || run.globals[0]?.has('-C')) return
    const ignored = some(/^(-[a-z]*o[a-z]*|--others|--no-index|--no-exclude-standard)$/)
    run.prints(`./${hole(ignored ? 'listed' : 'unignored', '*')}`)
  }
}

const lists = inspects(false)
const shows = inspects(true, '-S= -G= --grep= --author= --contents=read')
const records = command('*', (_run, _flags, repository) => repository.record())
const losesHistory = (reason: string, rule = records): Rule => risky('history', reason, rule)
const movesRefs =
  (reason: string): Rule =>
  (run) => {
    run.movesRefs(reason)
    records(run)
  }

const updates = command(`* ${MESSAGE} -s,--strategy= -X=`, (_run, _flags, repository) => {
  repository.record(...TREE_HOOKS)
  repository.change()
})

const REMOTE = '* --depth= -j,--jobs= -o,--push-option= --upload-pack,--receive-pack,--exec='

const isDry = (flags: Flags): boolean => flags.has('-n') && !flags.has('--no-dry-run')

function contacts(access: 'search' | 'write', rule: GitRule): Rule {
  return command(`${REMOTE} -f,--force -n,--dry-run --no-dry-run --repo=`, (run, flags, repository) => {
    if (flags.has('--upload-pack')) run.unreadable('it runs the command that its flag gives')
    repository.contact(flags.operands[0] ?? flags.value('--repo'), isDry(flags) ? 'search' : access)
    rule(run, flags, repository)
  })
}

const checkout = command(
  '* -b,-c,--create= -B,-C,--force-create= --orphan= -f,--force,--discard-changes',
  (run, flags, repository) => {
    if (flags.has('-B')) repository.forces(`refs/heads/${flags.value('-B')}`, 'may replace a branch')
    repository.record('post-checkout')
    const { operands, beforeDashes } = flags
    if (flags.has('-b') && operands.length === 0 && !flags.has('-f')) return
    // Without `--`, the first word may be a branch.
    repository.change(
      operands.slice(beforeDashes ?? (operands.length > 1 && !run.exists(operands[0] ?? '') ? 1 : Infinity)),
    )
  },
)

const reset = command('* --hard --soft --merge --keep --recurse-submodules', (run, flags, repository) => {
  const [first = 'HEAD'] = flags.operands
  const moves = flags.has('--hard', '--soft', '--merge', '--keep')
  const paths =
    flags.beforeDashes === 0 ||
    flags.operands.length > 1 ||
    (!moves && (run.exists(first) || /\.[a-z]\w*$/i.test(first)))
  if (!paths && first !== 'HEAD' && first !== '@') run.movesRefs('may drop commits from the branch')
  if (flags.has('--hard') && repository.isNested) run.movesRefs('drops what is staged')
  if (flags.has('--hard') && flags.has('--recurse-submodules'))
    run.risk('history', 'drops what is staged in submodules')
  repository.record()
  if (flags.has('--hard', '--merge', '--keep')) repository.change()
})

const clean = command('-dxXqi -f,--force -n,--dry-run -e,--exclude= --quiet', (run, flags, repository) => {
  if (flags.has('-n')) return run.touch('search', '.')
  if (flags.given.filter(({ name }) => name === '-f').length > 1)
    run.risk('history', 'also deletes nested repositories')
  const keepsIgnored = !flags.has('-x', '-X', '-e') && flags.strange.length === 0
  repository.change(flags.operands.length > 0 ? flags.operands : ['.'], 'delete', keepsIgnored)
})

const branch = command(
  `* ${FILTERS} -l,--list -r,--remotes -d,--delete -f,--force -m,--move -c,--copy -u,--set-upstream-to= --unset-upstream --edit-description`,
  (run, flags, repository) => {
    if (flags.has('-D', '-M', '-C', '-f')) run.movesRefs('deletes or replaces a branch, merged or not')
    if (flags.has('-r') && flags.has('-D', '-f')) run.risk('history', "deletes the record of a remote's branch")
    const listing = flags.has('-l', '--contains', '--no-contains', '--merged', '--no-merged') && !flags.has('-d', '-D')
    if ((flags.operands.length > 0 && !listing) || flags.has('-u', '--unset-upstream', '--edit-description'))
      repository.record()
    else run.touch('search', repository.root)
  },
)

const tag = command(`* ${FILTERS} ${MESSAGE} -l,--list -d,--delete -f,--force`, (run, flags, repository) => {
  if (flags.has('-d', '-f')) run.movesRefs('deletes or replaces a tag')
  if (flags.operands.length > 0 && !flags.has('-l', '--contains', '--merged')) repository.record()
  else run.touch('search', repository.root)
})

const stashes = command(`* ${MESSAGE} -a,--all`, (run, flags, repository) => {
  repository.record()
  repository.change([], 'write', ![flags, ...run.globals.slice(1)].some((given) => given.has('-a')))
})

const clone = command(
  '* -b,--branch= --depth= -o,--origin= -j,--jobs= --filter= --reference= -c,--config,-u,--upload-pack,--template,--separate-git-dir=',
  (run, flags, repository) => {
    const [source = '', folder] = flags.operands
    if (flags.has('-c')) run.unreadable('its flags can make git run a program or write elsewhere')
    if (run.isFolder(source)) run.read(source)
    else repository.contact(source, 'search')
    const name = isKnown(source) ? posix.basename(source.replace(/^.*:|\/\.git\/?$/g, ''), '.git') : hole('entry', '*')
    run.touch('add', folder ?? (flags.has('--bare', '--mirror') ? `${name}.git` : name))
  },
)

/** Follows an alias from the settings. Anything else may be a program named git-something. */
const alias: Rule = (run) => {
  const name = run.names[1] ?? ''
  const text = /^[\w-]+$/.test(name) && new Repository(run).settings(new RegExp(`^alias\\.${name}$`, 'i')).at(-1)
  if (!text) return byRule()(run)
  const state = run.state.child().set('@', run.args)
  if (text.startsWith('!'))
    run.shell(`${text.slice(1).replaceAll('\\"', '"')} "$@"`, state.at(new Repository(run).root))
  else run.start(['git', ...text.split(/\s+/), ...run.args])
}

export const git: CommandGroup = {
  flags: `-C= -c= --git-dir= --work-tree= -P,--no-pager -p,--paginate --no-optional-locks --literal-pathspecs --bare
    --no-replace-objects --no-advice -v,--version -h,--help`,
  before: prepare,
  alone: harmless,
  otherwise: alias,
  commands: {
    [`status ls-tree rev-list describe shortlog merge-base name-rev show-ref show-branch for-each-ref count-objects
      check-ignore check-attr cherry var version`]: lists,
    'log show blame annotate cat-file whatchanged diff-tree diff-index diff-files range-diff': shows,
    diff: printsFiles(shows, /^--name-only$/),
    grep: printsFiles(
      inspects(true, '--open-files-in-pager,-O? -e= -f=read'),
      /^(-[a-zA-Z]*l|--name-only|--files-with-matches)$/,
    ),
    'ls-files': printsFiles(lists),
    'rev-parse': command('*', (run, _flags, { root, found }) => {
      run.touch('search', root)
      if (found && run.args.join() === '--show-toplevel') run.prints(`${root}\n`)
    }),
    'add|stage update-index write-tree commit-tree hash-object pack-refs fsck': records,
    commit: command(`* ${MESSAGE} -C= -c= --author= --date= --amend`, (run, flags, repository) => {
      if (flags.has('--amend')) run.movesRefs('replaces the last commit')
      repository.record(...COMMIT_HOOKS)
    }),
    init: command('-q,--quiet --bare -b,--initial-branch= --object-format=', (run, flags) => {
      const [folder = '.'] = flags.operands
      if (flags.has('--bare') || !run.isFolder(folder)) run.touch('add', folder)
      if (!flags.has('--bare')) run.touch('add', `${folder}/.git`, { git: true })
    }),
    'checkout switch': checkout,
    restore: command('* -s,--source= -S,--staged -W,--worktree', (_run, flags, repository) => {
      repository.record()
      if (!flags.has('-S') || flags.has('-W')) repository.change(flags.operands)
    }),
    rm: command('* --cached -n,--dry-run', (_run, flags, repository) => {
      repository.record()
      if (!flags.has('--cached', '-n')) repository.change(flags.operands, 'delete')
    }),
    mv: command('*', (_run, { operands }, repository) => {
      repository.record()
      repository.change(operands.slice(0, -1), 'delete', false)
      repository.change(operands.slice(-1))
    }),
    apply: command('* --check --stat --numstat --apply --unsafe-paths -p=', (run, flags, repository) => {
      const only = patchedNames(run, flags.operands)
      run.read(...flags.operands)
      if (flags.has('--unsafe-paths')) run.unreadable('its patch may change files anywhere')
      if (flags.has('--check', '--stat', '--numstat') && !flags.has('--apply')) return
      repository.record()
      run.touch('write', repository.root, { partial: true, only })
    }),
    'merge cherry-pick revert am sparse-checkout read-tree checkout-index': updates,
    rebase: command('* -x,--exec= --continue --abort', (run, flags) => {
      if (!flags.has('--continue', '--abort')) run.movesRefs("rewrites the branch's commits")
      updates(run)
      for (const script of flags.values('-x')) run.shell(script)
    }),
    bisect: {
      commands: {
        run(run) {
          updates(run)
          run.start(run.args)
        },
      },
      otherwise: updates,
    },
    reset,
    clean,
    branch,
    tag,
    config,
    clone,
    stash: {
      flags: `* ${MESSAGE} -a,--all`,
      commands: {
        list: lists,
        show: inspects(true),
        'drop clear': movesRefs('deletes stashed work'),
        pop(run) {
          if (new Repository(run).isNested) run.movesRefs('deletes the stash that it applies')
          stashes(run)
        },
      },
      otherwise: stashes,
    },
    reflog: {
      commands: { 'expire delete drop': losesHistory('deletes the record of earlier commits') },
      otherwise: lists,
    },
    gc: command('* --prune?', (run, flags, repository) => {
      if (flags.has('--prune')) run.risk('history', 'deletes unreachable commits for good')
      repository.record()
    }),
    'prune repack': losesHistory('may delete unreachable commits for good'),
    replace: movesRefs('moves or deletes a reference'),
    'update-ref': command('* -m=', (run, { operands: [ref = ''] }, repository) => {
      if (isKnown(ref) && /^(HEAD$|refs\/(heads|tags)\/)/.test(ref))
        repository.forces(ref, 'moves or deletes a reference')
      else run.risk('history', 'moves or deletes a reference')
      repository.record()
    }),
    lfs: {
      commands: {
        'install uninstall update': installsHooks,
        'status ls-files env version': lists,
        'fetch pull': contacts('search', updates),
        prune: losesHistory('deletes the local copies of large files'),
      },
    },
    'filter-branch filter-repo': losesHistory('rewrites the history', opaque),
    'symbolic-ref': (run) =>
      (run.args.filter((word) => !/^(-q|--short|--quiet)$/.test(word)).length > 1 ? records : lists)(run),
    notes: {
      commands: { 'list show': lists, 'remove prune': movesRefs('deletes notes') },
      otherwise: records,
      alone: lists,
    },
    push: contacts('write', (run, flags, repository) => {
      // A forced push is a separate kind of risk, so that a grant for ordinary pushes does not cover it.
      if (isDry(flags)) return
      const forced = run.args.some((word) => /^([+:].|-[a-z]*[fd][a-z]*$|--(force|delete|mirror|prune))/.test(word))
      if (forced) run.risk('history', 'may replace or delete branches of the remote')
      else run.risk('remote', 'publishes commits')
      repository.record('pre-push')
    }),
    fetch: contacts('search', (run, flags, repository) => {
      const forced = flags.operands
        .slice(1)
        .some((ref) => ref.includes(':') && (ref.startsWith('+') || flags.has('-f')))
      if (forced) run.movesRefs('may replace a branch')
      repository.record()
    }),
    pull: contacts('search', updates),
    'ls-remote': contacts('search', harmless),
    remote: {
      commands: {
        'get-url': lists,
        'show update prune': contacts('search', records),
        'remove|rm': losesHistory("deletes a remote's branches", changeSettings),
      },
      otherwise: changeSettings,
      alone: lists,
    },
    worktree: {
      commands: {
        list: lists,
        add: command('* -b= -B= --reason=', (run, flags, repository) => {
          if (flags.has('-B')) run.risk('history', 'may replace a branch')
          repository.record('post-checkout')
          run.touch('add', flags.operands[0] ?? '', { worktree: true })
        }),
        prune: command('* -n,--dry-run', (run, flags, repository) => {
          if (!flags.has('-n') && repository.otherHeads().some((head) => !/^ref: (?!.*\.invalid)/.test(head)))
            run.risk('history', 'may drop the commits of a detached worktree')
          repository.record()
        }),
        'remove move': command('*', (run, { operands: [from = '', to = ''] }, repository) => {
          repository.record()
          run.touch('delete', from)
          run.touch('add', to)
        }),
      },
      otherwise: records,
    },
    submodule: {
      commands: {
        'status summary': lists,
        foreach(run) {
          const script = run.flags('--recursive -q,--quiet', { leading: true }).operands.join(' ')
          run.shell(script, run.state.child().at(hole('text', 'each submodule')))
        },
        deinit: losesHistory("deletes a submodule's working tree", updates),
      },
      otherwise(run) {
        run.network()
        run.onlyReads()
        updates(run)
      },
      alone: lists,
    },
    archive: command('-v --format= --prefix= -o,--output=write', (run, _flags, { root }) => run.touch('search', root)),
    'format-patch': command('* -o,--output-directory= --output=write --stdout', (run, flags) => {
      if (!flags.has('--stdout')) run.touch('add', flags.value('-o') ?? '.', { partial: true, only: ['*.patch'] })
    }),
    'send-email send-pack svn p4': risky('remote', 'may publish commits', contacts('write', opaque)),
    maintenance: risky('schedule', 'may schedule work on the repository'),
    credential(run) {
      run.read(run.home('.git-credentials'))
      run.unknown()
    },
  },
}

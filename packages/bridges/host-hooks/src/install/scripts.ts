// The shell scripts that hosts run. They are in Belay's state, which no command can reach.
import { chmodSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { belayHome } from '@belay/session'
import { quote } from '@belay/shell-syntax'
import { makeFolder, sha256 } from '@belay/state'
import { stageWrite } from '@belay/workspace'
import type { Containing } from '../host.ts'
import { launcherPath } from './launcher.ts'

const HEADER = '# Written by `belay install`.'

const LAUNCHER = `#!/bin/sh
${HEADER} It runs NODE PROGRAM…, also after an upgrade has moved either.
newest() (
  IFS=
  ls -dt $(printf %s "$1" | sed -E 's,[0-9]+\\.[0-9]+\\.[0-9]+[^/]*,*,g') 2>/dev/null | head -n 1 | grep .
)
node=$1 program=$2
shift 2
[ -x "$node" ] || node=$(newest "$node" || command -v node) || node=node
case $program in /*) [ -e "$program" ] || program=$(newest "$program") || exec belay "$@" ;; esac
exec "$node" "$program" "$@"
`

function writeScript(path: string, text: string): string {
  makeFolder(dirname(path))
  stageWrite(path, Buffer.from(text)).commit()
  chmodSync(path, 0o700)
  return path
}

/** Writes the launcher, and gives the command that runs `argv` through it. */
export function throughLauncher(argv: readonly string[]): string[] {
  return process.platform === 'win32' ? [...argv] : [writeScript(launcherPath(), LAUNCHER), ...argv]
}

export const isWrapper = (path: string): boolean => /\/bin\/\w+-[0-9a-f]{8}\/belay-(shell|enter)$/.test(path)

/** Claude Code takes all before the last ` -` for the program, and the rest for its flags. */
function prefixWords(prefix: string): string {
  const at = prefix.lastIndexOf(' -')
  return at > 0 ? `${quote(prefix.slice(0, at))}${prefix.slice(at)}` : quote(prefix)
}

interface WrapperOptions {
  host: string
  by: Containing['by']
  /** Tells the installations of one host apart. */
  scope: string
  /** The hook's command. */
  argv: readonly string[]
  /** A shell prefix of the user's own, which goes around the sandbox. */
  prefix?: string
}

export function writeWrapper({ host, by, scope, argv, prefix }: WrapperOptions): string {
  const folder = join(belayHome(), 'bin', `${host}-${sha256(scope).slice(0, 8)}`)
  const hook = argv.map(quote).join(' ')
  const enter = (
    script: string,
    flags: string,
  ): string => `# Only in the host's own sandbox is this folder read-only, and ours cannot start there.
if [ -w ${quote(folder)} ]; then
  # Without a daemon, the hook stays for as long as the command runs. The reply turns this process into the command.
  belay_reply=$(printf %s ${script} | ${hook} --enter $$ ${flags} 2>/dev/null &)
  eval "\${belay_reply:-echo 'Belay could not be started, so the command did not run. Ask the user to run: belay doctor' >&2; exit 126}"
fi
`
  if (by === 'line') {
    const text = enter("''", '--shell "${BASH:-${ZSH_NAME:-sh}}" --ticket "$1"')
    return writeScript(
      join(folder, 'belay-enter'),
      `${HEADER} The host's shell sources it before each command.\n${text}`,
    )
  }

  const own = prefix && prefixWords(prefix)
  const asPrefix = `# The model's text is inside a quoted word, so it can change neither the end of its script nor these variables.
case $1 in
  *'&& pwd -P >| '*) ;;
  *) case \${CLAUDE_PROJECT_DIR:+_harness}\${AI_AGENT-} in *_harness*) exec ${own ?? '/bin/sh -c'} "$1" ;; esac ;;
esac
${own ? throughOwn(own) : ''}shell=\${CLAUDE_CODE_SHELL:-\${SHELL:-bash}}
${enter('"$1"', '--shell "$shell"')}exec "$shell" -c "$1"
`
  const asShell = `shell=\${BELAY_HOST_SHELL:-bash}
# A terminal that the user opens has no command.
[ "\${1-}" = -c ] || exec "$shell" "$@"
${enter('"$2"', '--shell "$shell"')}exec "$shell" "$@"
`
  return writeScript(
    join(folder, 'belay-shell'),
    `#!/bin/sh\n${HEADER} It puts the host's commands into the sandbox.\n${by === 'prefix' ? asPrefix : asShell}`,
  )
}

function throughOwn(own: string): string {
  return String.raw`quoted() { printf "'%s'" "$(printf %s "$1" | sed "s/'/'\\\\''/g")"; }
[ -n "$BELAY_PREFIXED" ] || BELAY_PREFIXED=1 exec ${own} "$(quoted "$0") $(quoted "$1")"
unset BELAY_PREFIXED
`
}

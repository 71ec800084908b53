// Bubblewrap keeps its standard streams open for as long as any process in the sandbox lives, such as a server that a command has
// left behind. So the host's streams go past it under other numbers. With `-p`, bash reads no start-up file.

/** Bubblewrap's own error still gets through. An empty line in its place says that the command has started. */
const OUTSIDE = `exec 7<&0 8>&1 9>&2 </dev/null >/dev/null
exec "$@" 2> >(read -r line; [ -z "$line" ] || printf '%s\\n' "$line" >&9)`
const INSIDE = 'echo >&2; exec "$@" <&7 >&8 2>&9 7<&- 8>&- 9>&-'

const through =
  (script: string) =>
  (argv: string[]): string[] => ['bash', '-p', '-c', script, 'bash', ...argv]

export const [outsideSandbox, insideSandbox] = [through(OUTSIDE), through(INSIDE)]

import { spawn } from 'node:child_process'
import type { Socket } from 'node:net'

/** Each line of input lists the groups that are running. `$1` is the marker's name, and `$2` a folder to remove. */
const SCRIPT = `
trap '' HUP INT TERM
groups=
while read -r line; do groups=$line; done
end() {
  found=1
  for group in $groups; do kill -s "$1" -- "-$group" && found=0; done
  for file in $(grep -lsF "$2=" /proc/[0-9]*/environ); do
    pid=\${file#/proc/}
    kill -s "$1" "\${pid%/environ}" && found=0
  done
  return $found
}
rm -rf -- "$2"
end TERM "$1" && sleep 1 && end KILL "$1" && end KILL "$1"
`

/** A small process that outlives Belay, however Belay ends, just long enough to end the commands. */
export class Reaper {
  private readonly groups = new Set<number>()
  private readonly input: Socket

  constructor(marker: string, folder: string) {
    const child = spawn('/bin/sh', ['-c', SCRIPT, 'belay-reaper', marker, folder], {
      cwd: '/',
      env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    })
    // Without `sh` there is no reaper, but commands still end when Belay exits normally.
    child.on('error', () => {}).unref()
    this.input = (child.stdin as Socket).on('error', () => {}).unref()
  }

  /** Ends `group` along with Belay, unless the returned function is called first. */
  watch(group: number): () => void {
    const report = (): void => void this.input.write(`${[...this.groups].join(' ')}\n`)
    this.groups.add(group)
    report()
    return () => {
      this.groups.delete(group)
      report()
    }
  }

  dismiss(): void {
    this.input.destroy()
  }
}

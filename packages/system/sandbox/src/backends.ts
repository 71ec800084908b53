import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { tryLstat } from '@belay/paths'
import type { Plan, Rule } from './layout.ts'

export interface Backend {
  name: string
  program: string
  /** How to install or enable it. */
  advice: string
  /** The program's arguments that come before the command. `blank` is where an empty file may be kept. */
  options(plan: Plan, blank: string): string[]
}

const bubblewrap: Backend = {
  name: 'bubblewrap',
  program: 'bwrap',
  advice: 'Install bubblewrap (`apt install bubblewrap`, `dnf install bubblewrap`), and let it make user namespaces',
  options({ layout, network, processes }, blank) {
    const rules = layout.rules().filter(({ path }) => tryLstat(path)?.isSymbolicLink() === false)
    const hiddenFolders = rules.filter(({ path, access }) => access === 'hide' && tryLstat(path)?.isDirectory())
    const mount = (rule: Rule): string[] => {
      const { path, access } = rule
      if (access === 'hide')
        return hiddenFolders.includes(rule) ? ['--tmpfs', path] : ['--ro-bind', emptyFile(blank), path]
      return [access === 'read' ? '--ro-bind-try' : /^\/dev(\/|$)/.test(path) ? '--dev-bind' : '--bind-try', path, path]
    }
    return [
      // Without `--cap-drop`, root keeps its capabilities and could mount everything writable again.
      ...['--cap-drop', 'ALL', layout.at('/') === 'write' ? '--bind' : '--ro-bind', '/', '/', '--dev', '/dev'],
      ...(processes ? [] : ['--unshare-pid', '--proc', '/proc']),
      ...(network ? [] : ['--unshare-net']),
      ...rules.filter(({ path }) => path !== '/').flatMap(mount),
      ...hiddenFolders.flatMap(({ path }) => ['--remount-ro', path]),
      '--',
    ]
  },
}

function emptyFile(path: string): string {
  if (!tryLstat(path)) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    writeFileSync(path, '', { mode: 0o600 })
  }
  return path
}

const seatbelt: Backend = {
  name: 'Seatbelt',
  program: 'sandbox-exec',
  advice: 'Run Belay outside any other sandbox, with /usr/bin on the PATH',
  options({ layout, network, processes, sockets }) {
    const rules = layout.rules()
    // Paths go in as parameters, so that no name can be read as a part of the profile. The last rule that matches decides.
    const lines = rules.flatMap(({ access }, index) => {
      const where = `(subpath (param "P${index}"))`
      const reading = `(${access === 'hide' ? 'deny' : 'allow'} file-read* ${where})`
      return [reading, `(${access === 'write' ? 'allow' : 'deny'} file-write* ${where})`]
    })
    const profile = [
      '(version 1)',
      '(allow default)',
      '(deny file-write* appleevent-send lsopen job-creation)',
      '(allow file-write* (regex #"^/dev/(null|zero|stdout|stderr|ptmx|tty.*|fd/.*|dtracehelper)$"))',
      ...(network ? [] : ['(deny network*)']),
      ...(processes ? [] : ['(deny signal)', '(allow signal (target same-sandbox))']),
      ...lines,
      // To Seatbelt, connecting to a socket is use of the network, whatever the rules for files say.
      ...(sockets ? ['(deny network-outbound (remote unix-socket (subpath (param "SOCKETS"))))'] : []),
      ...(sockets?.own ? ['(allow network-outbound (remote unix-socket (literal (param "OWN"))))'] : []),
    ]
    const ofSockets = [sockets ? `-DSOCKETS=${sockets.folder}` : [], sockets?.own ? `-DOWN=${sockets.own}` : []].flat()
    return ['-p', profile.join('\n'), ...rules.map(({ path }, index) => `-DP${index}=${path}`), ...ofSockets, '--']
  },
}

export const BACKENDS: Partial<Record<NodeJS.Platform, Backend>> = { linux: bubblewrap, darwin: seatbelt }

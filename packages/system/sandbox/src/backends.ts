import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { tryLstat } from '@belay/paths'
import { sha256 } from '@belay/state'
import type { Plan, Rule } from './layout.ts'
import { seatbeltOptions } from './seatbelt.ts'

export interface Backend {
  name: string
  program: string
  /** How to install or enable it. */
  advice: string
  /** The program's arguments that come before the command. `blank` is where an empty file may be kept. */
  options(plan: Plan, blank: string): string[]
}

/** With these, root can work in another user's folder. None of them makes a read-only mount writable. */
const OVER_FILES = ['CAP_DAC_OVERRIDE', 'CAP_FOWNER', 'CAP_CHOWN']

const bubblewrap: Backend = {
  name: 'bubblewrap',
  program: 'bwrap',
  advice: 'Install bubblewrap (`apt install bubblewrap`, `dnf install bubblewrap`), and let it make user namespaces',
  options({ layout, network, member, processes, redacted }, blank) {
    const rules = layout.rules().filter(({ path }) => tryLstat(path)?.isSymbolicLink() === false)
    const hiddenFolders = rules.filter(({ path, access }) => access === 'hide' && tryLstat(path)?.isDirectory())
    const mount = (rule: Rule): string[] => {
      const { path, access } = rule
      if (access === 'hide')
        return hiddenFolders.includes(rule)
          ? ['--tmpfs', path]
          : ['--ro-bind', standIn(blank, redacted?.get(path)), path]
      return [access === 'read' ? '--ro-bind-try' : /^\/dev(\/|$)/.test(path) ? '--dev-bind' : '--bind-try', path, path]
    }
    return [
      // Without `--cap-drop`, root keeps its capabilities and could mount everything writable again.
      ...['--cap-drop', 'ALL', ...(process.getuid?.() === 0 ? OVER_FILES.flatMap((name) => ['--cap-add', name]) : [])],
      ...[layout.at('/') === 'write' ? '--bind' : '--ro-bind', '/', '/', '--dev', '/dev'],
      ...(processes ? [] : ['--unshare-pid', '--proc', '/proc']),
      ...(network || member ? [] : ['--unshare-net']),
      ...rules.filter(({ path }) => path !== '/').flatMap(mount),
      ...hiddenFolders.flatMap(({ path }) => ['--remount-ro', path]),
      '--',
    ]
  },
}

function standIn(blank: string, text = ''): string {
  const path = text ? `${blank}-${sha256(text).slice(0, 16)}` : blank
  if (!tryLstat(path)) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    writeFileSync(path, text, { mode: 0o600 })
  }
  return path
}

const seatbelt: Backend = {
  name: 'Seatbelt',
  program: 'sandbox-exec',
  advice: 'Run Belay outside any other sandbox, with /usr/bin on the PATH',
  options: seatbeltOptions,
}

export const BACKENDS: Partial<Record<NodeJS.Platform, Backend>> = { linux: bubblewrap, darwin: seatbelt }

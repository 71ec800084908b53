// A ticket leads the wrapper from a command to its verdict. It serves one run of one exact command in one folder.
import { randomBytes } from 'node:crypto'
import { readdirSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { attempt } from '@belay/errors'
import { realPath } from '@belay/paths'
import { belayHome } from '@belay/session'
import { quote } from '@belay/shell-syntax'
import { StateFile, sha256 } from '@belay/state'
import type { HostCall } from '../host.ts'

export interface Ticket {
  session: string
  command: string
  /** The stored call. Absent for the probe of `belay doctor`. */
  callId?: string
}

const NAME = /^[0-9a-f]{12}-\d+-[0-9a-f]{8}$/
/** A host that was killed leaves its tickets behind. */
const KEPT_MS = 7 * 24 * 60 * 60_000

const digest = (command: string, cwd: string): string => sha256(`${realPath(cwd)}\0${command}`).slice(0, 12)

export class Tickets {
  private readonly folder: string

  constructor(host: string) {
    this.folder = join(belayHome(), 'hosts', host, 'tickets')
  }

  static nameFor(command: string, cwd: string): string {
    return [digest(command, cwd), Date.now(), randomBytes(4).toString('hex')].join('-')
  }

  issue(name: string, ticket: Ticket): void {
    this.file(name).set(ticket)
  }

  get(name: string): Ticket | undefined {
    return NAME.test(name) ? this.file(name).get() : undefined
  }

  /** Newest first, since an older one may belong to a call that the user has refused. */
  namesFor(command: string, cwd: string): string[] {
    const wanted = digest(command, cwd)
    return this.names()
      .filter((name) => name.startsWith(wanted))
      .sort()
      .reverse()
  }

  /** False if it is gone already. */
  spend(name: string): boolean {
    return (
      attempt(() => {
        unlinkSync(this.file(name).path)
        return true
      }) ?? false
    )
  }

  sweep(): void {
    for (const name of this.names()) if (Date.now() - Number(name.split('-')[1]) > KEPT_MS) this.spend(name)
  }

  private names(): string[] {
    return (attempt(() => readdirSync(this.folder)) ?? []).filter((name) => NAME.test(name))
  }

  private file(name: string): StateFile<Ticket | undefined> {
    return new StateFile<Ticket | undefined>(join(this.folder, name), 1, () => undefined)
  }
}

/** The command stays as it was typed, so that the host's own rules still match it. */
export function withLine(command: string, wrapper: string, ticket: string): string {
  return `. ${quote(wrapper)} ${ticket} || exit 126; ${command}`
}

const LINES = /^(\s*\. (\S*|'.*?)\/belay-enter'? [\w-]+ \|\| exit 126; ?)+/

/** Hosts report the line back, and a model that has seen it may type it. */
export function withoutLine(call: HostCall): HostCall {
  const { command } = call.args
  return typeof command === 'string' ? { ...call, args: { ...call.args, command: command.replace(LINES, '') } } : call
}

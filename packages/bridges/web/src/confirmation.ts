// A page that an agent may have started cannot approve until the person confirms it in a terminal.
import { randomInt } from 'node:crypto'
import { join } from 'node:path'
import { isRunning, processToken, StateFile } from '@belay/state'

export interface LockedPage {
  code: string
  process: string
  workspace: string
  port: number
  confirmed?: true
}

/** The pages of every workspace, so that the person can confirm from any folder. A code is no secret, and opens nothing. */
export class Confirmations {
  private readonly file: StateFile<LockedPage[]>

  constructor(home: string) {
    this.file = new StateFile(join(home, 'locked-pages.json'), 1, () => [])
  }

  /** Enters this process's page, and returns its code. */
  lock(workspace: string, port: number): string {
    const page = { code: String(randomInt(100_000, 1_000_000)), process: processToken(), workspace, port }
    this.file.update((pages) => [...pages.filter(({ process }) => isRunning(process)), page])
    return page.code
  }

  find(code: string): LockedPage | undefined {
    return this.file.get().find((page) => page.code === code && isRunning(page.process))
  }

  confirm(code: string): void {
    this.file.update((pages) => pages.map((page) => (page.code === code ? { ...page, confirmed: true } : page)))
  }
}

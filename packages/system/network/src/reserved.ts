// The ports of Belay's own review pages, which no grant opens to a sandbox.
import { join } from 'node:path'
import { attempt } from '@belay/errors'
import { isRunning, processToken, StateFile } from '@belay/state'

interface Reservation {
  port: number
  process: string
}

const fileIn = (home: string): StateFile<Reservation[]> => new StateFile(join(home, 'reserved-ports.json'), 1, () => [])

/** Closes a port to the commands of every workspace, for as long as this process runs. */
export function reservePort(home: string, port: number): void {
  fileIn(home).update((all) => [...all.filter((one) => isRunning(one.process)), { port, process: processToken() }])
}

export function isReserved(home: string, port: number): boolean {
  return (attempt(() => fileIn(home).get()) ?? []).some((one) => one.port === port && isRunning(one.process))
}

import type { Socket } from 'node:net'

/** Marks the processes of one command. Its value is also the command's name to the proxy. */
export const MEMBER_VARIABLE = 'BELAY_NETWORK'

/** The loopback ports on which something listens. */
export interface Ports {
  /** Something outside the workspace's sandboxes, such as the person's database. */
  services: number[]
  /** The workspace's own commands. */
  served: number[]
}

/** What a loopback asks of the network that it belongs to. */
export interface Gatekeeper {
  /** A command has connected to the proxy. */
  proxy(socket: Socket): void
  /** Whether a connection to a service may go through. `member` finds out which command has made it. */
  admits(port: number, member: () => string | undefined): boolean
}

/** The loopback that a workspace's commands share. */
export interface Loopback {
  /** The command that runs what follows it on this loopback. */
  enter: string[]
  proxyPort: number
  /** Whether the sandbox itself has to close the ports of services, as the loopback is the machine's own. */
  isMachines: boolean
  /** Settles if it stops working. */
  gone: Promise<void>
  ports(): Promise<Ports>
  /** Whether a command of this process listens on a port. */
  isServing(): Promise<boolean>
  /** Names the process behind a service. */
  ownerOf(port: number): string | undefined
  /** Keeps up with servers that come and go, until the returned function is called. */
  use(): Promise<() => void>
  close(): void
}

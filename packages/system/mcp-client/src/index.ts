import type { Connection, ConnectOptions } from './connection.ts'
import type { Endpoint } from './endpoint.ts'

export type { Connection } from './connection.ts'
export { type Endpoint, type Program, programSettings, textMap } from './endpoint.ts'
export type { Listing, RemoteTool } from './listing.ts'

/**
 * Names the request for a call's footprint, the experimental capability by which a provider offers that,
 * and the key in a call's `_meta` that holds the footprint which the guards judged.
 */
export const FOOTPRINT_METHOD = 'belay/footprint'

/** Starts or connects to a server and initializes it. On failure no process is left. Loads the SDK lazily. */
export async function connect(endpoint: Endpoint, options: ConnectOptions): Promise<Connection> {
  const { Connection } = await import('./connection.ts')
  return Connection.open(endpoint, options)
}

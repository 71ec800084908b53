import { join } from 'node:path'
import { belayHome } from '@belay/session'

/** Each `belay install` writes it anew. */
export const launcherPath = (): string => join(belayHome(), 'bin', 'belay-launch')

import type { Implementation } from '@agentclientprotocol/sdk'
import manifest from '../../../../package.json' with { type: 'json' }

export const BELAY: Implementation = { name: 'belay', title: 'Belay', version: manifest.version }

export { MOVING_VARIABLES } from './moved-stores.ts'
export { credentialSockets, credentialStores } from './stores.ts'
export { isSecretVariable } from './variables.ts'

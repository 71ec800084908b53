export { MOVING_VARIABLES, movedStores } from './moved-stores.ts'
export { isSecretVariable } from './variables.ts'

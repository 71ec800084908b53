export { explain } from './explain.ts'
export type { Plan } from './layout.ts'
export { openingFor, planFor } from './plan.ts'
export { type Probed, probe, thisMachine } from './probe.ts'

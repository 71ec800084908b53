/** Whether this is `npm run test:faults` or `npm run test:install`, which run in full what `npm test` samples. */
export const LONG = process.env.BELAY_TEST_MODE === 'long'

/** Every row in a long run, and else every `nth`. */
export const sample = <Row>(rows: Row[], nth: number): Row[] => rows.filter((_, index) => LONG || index % nth === 0)

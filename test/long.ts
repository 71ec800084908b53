/** Whether this is `npm run test:faults` or `npm run test:install`, which run in full what `npm test` samples. */
export const LONG = process.env.BELAY_TEST_MODE === 'long'

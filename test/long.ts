/** Whether this is `npm run test:faults` or `npm run test:install`, which run in full what `npm test` samples. */
export const LONG = import.meta.env.MODE === 'long'

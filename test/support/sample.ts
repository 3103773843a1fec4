/**
 * The full size under `npm run test:full`, which runs each test file that imports this one.
 * `npm test` takes the sample.
 */
export function fullOrSample<Size>(full: Size, sample: Size) {
  return process.env.BATON_TEST_FULL ? full : sample
}

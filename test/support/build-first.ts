// Vitest runs this before the integration and data tests, so that the built `baton` is current.
export { buildIfStale as setup } from '../../scripts/tools/build'

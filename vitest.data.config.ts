import { defineConfig } from 'vitest/config'

/** Checks on the real data in `../shared/data`, which is not part of this repository. */
export default defineConfig({
  test: {
    include: ['test/data/**/*.test.ts'],
    globalSetup: 'test/support/build-first.ts',
    maxWorkers: '100%',
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
})

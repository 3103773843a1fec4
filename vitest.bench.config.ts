import { defineConfig } from 'vitest/config'

/** Benchmarks print figures, and check only that they measured the right work. */
export default defineConfig({
  test: {
    include: ['test/bench/**/*.test.ts'],
    // That one needs clones of the samples' repositories. docs/validation.md says which.
    exclude: process.env['BATON_SAMPLE_CLONES'] ? [] : ['test/bench/validate-samples.test.ts'],
    globalSetup: ['test/support/build-first.ts', 'test/bench/support/workspace.ts'],
    fileParallelism: false,
    disableConsoleIntercept: true,
    testTimeout: 3_600_000,
    hookTimeout: 300_000,
  },
})

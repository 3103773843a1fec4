import { defineConfig } from 'vitest/config'

/** Benchmarks print figures, and check only that they measured the right work. */
export default defineConfig({
  test: {
    include: ['test/bench/**/*.test.ts'],
    // These need clones of public repositories. The docs say which.
    exclude: [
      ...(process.env['BATON_SAMPLE_CLONES'] ? [] : ['test/bench/validate-samples.test.ts']),
      // This one writes into the source, so it runs only when it is named.
      ...(process.argv.includes('fit-points') ? [] : ['test/bench/fit-points.test.ts']),
      ...(process.env['BATON_WHY_CLONES'] ? [] : ['test/bench/why.test.ts']),
      ...(process.env['BATON_SEARCH_CLONES'] ? [] : ['test/bench/half-remembered.test.ts']),
    ],
    globalSetup: ['test/support/build-first.ts', 'test/bench/support/workspace.ts'],
    fileParallelism: false,
    disableConsoleIntercept: true,
    testTimeout: 3_600_000,
    hookTimeout: 300_000,
  },
})

import { defineConfig } from 'vitest/config'

/** Benchmarks print figures, and check only that they measured the right work. */
export default defineConfig({
  test: { include: ['test/bench/**/*.test.ts'], fileParallelism: false, testTimeout: 900_000 },
})

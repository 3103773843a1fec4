import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: [
      '{electron,renderer,shared,scripts}/**/*.test.{ts,tsx}',
      'test/integration/**/*.test.ts',
    ],
    // Generous, since no test is about speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})

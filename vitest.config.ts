import { defineConfig } from 'vitest/config'

// Generous, since no test is about speed.
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 }

export default defineConfig({
  test: {
    // Vitest would leave a core free, but these tests spend much of their time waiting for git.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          // Loading the parsers anew for each file took two fifths of the time.
          isolate: false,
          unstubEnvs: true,
          include: ['{electron,renderer,shared,scripts}/**/*.test.{ts,tsx}'],
          ...timeouts,
        },
      },
      {
        test: {
          name: 'integration',
          include: ['test/integration/**/*.test.ts'],
          globalSetup: 'test/support/build-first.ts',
          ...timeouts,
        },
      },
    ],
  },
})

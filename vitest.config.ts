import { defineConfig } from 'vitest/config'

const common = {
  // Loading the core anew for each file took longer than most files' tests.
  isolate: false,
  unstubEnvs: true,
  restoreMocks: true,
  // Generous, since no test is about speed.
  testTimeout: 120_000,
  hookTimeout: 120_000,
}

export default defineConfig({
  test: {
    // Vitest would leave a core free, but these tests spend much of their time waiting for git.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{electron,renderer,shared,scripts}/**/*.test.{ts,tsx}'],
          ...common,
        },
      },
      {
        test: {
          name: 'integration',
          include: ['test/integration/**/*.test.ts'],
          globalSetup: 'test/support/build-first.ts',
          ...common,
        },
      },
    ],
  },
})

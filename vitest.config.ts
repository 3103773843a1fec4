import type { Plugin } from 'vite'
import { defineConfig } from 'vitest/config'

const common = {
  // Loading the core anew for each file took longer than most files' tests.
  isolate: false,
  fsModuleCache: true,
  // On Linux each start of git forks the worker, which takes longer the more memory it holds.
  execArgv: ['--max-semi-space-size=4', '--heap-growing-percent=50'],
  unstubEnvs: true,
  restoreMocks: true,
  // Generous, since no test is about speed.
  testTimeout: 120_000,
  hookTimeout: 120_000,
}

/** Vitest asks libraries for their development builds. Baton ships the others, which are quicker. */
const shippedBuilds: Plugin = {
  name: 'shipped-builds',
  configEnvironment(_name, { resolve }) {
    if (resolve) resolve.conditions = ['node']
  },
}

export default defineConfig({
  test: {
    // Vitest would leave a core free, but these tests spend much of their time waiting for git.
    maxWorkers: '100%',
    projects: [
      {
        plugins: [shippedBuilds],
        test: {
          name: 'unit',
          include: ['{electron,renderer,shared,scripts}/**/*.test.{ts,tsx}'],
          ...common,
        },
      },
      {
        plugins: [shippedBuilds],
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

import { defineConfig } from 'vitest/config'

/** Baton with the real Claude Code, which `npm run test:agent` installs. */
export default defineConfig({
  test: {
    include: ['test/agent/**/*.test.ts'],
    globalSetup: 'test/support/build-first.ts',
    testTimeout: 300_000,
  },
})

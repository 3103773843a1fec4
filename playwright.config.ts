import { defineConfig } from '@playwright/test'

export default defineConfig({
  globalSetup: './test/support/e2e/prepare.ts',
  // Generous, since no test is about speed.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  forbidOnly: Boolean(process.env['CI']),
  reporter: 'list',
  projects: [
    { name: 'e2e', testDir: 'test/e2e' },
    { name: 'install', testDir: 'test/install', timeout: 900_000 },
    { name: 'screenshots', testDir: 'test/screenshots', testMatch: 'take.ts' },
  ],
})

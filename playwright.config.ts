import { defineConfig } from '@playwright/test'

export default defineConfig({
  globalSetup: './test/support/e2e/prepare.ts',
  // Generous, since no test is about speed.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  forbidOnly: Boolean(process.env['CI']),
  // On Linux each worker has a desktop of its own. Elsewhere they would share one clipboard.
  workers: process.platform === 'linux' ? '100%' : 1,
  reporter: 'list',
  projects: [
    { name: 'e2e', testDir: 'test/e2e' },
    { name: 'install', testDir: 'test/install', timeout: 900_000 },
    { name: 'screenshots', testDir: 'test/screenshots', testMatch: 'take.ts' },
  ],
})

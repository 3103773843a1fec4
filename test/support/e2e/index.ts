/** Playwright's `test`, with Baton's fixtures. Whatever they start is stopped when the test ends. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { test as base } from '@playwright/test'
import { launchChromium } from '../../../scripts/tools/chromium'
import { type BatonOptions, startServe } from '../baton'
import { type App, type AppOptions, launchApp } from './app'
import { type Desktop, startDesktop } from './desktop'

export { expect } from '@playwright/test'

type Server = Awaited<ReturnType<typeof startServe>>

interface Fixtures {
  /** An empty home. Fill it before or after starting Baton on it. */
  home: string
  /** Starts the desktop app in a real Electron. */
  launch: (options?: AppOptions) => Promise<App>
  /** Starts `baton serve`. Open its `url` in the `page` fixture, which is Chromium. */
  serve: (args?: string[], options?: BatonOptions) => Promise<Server>
}

interface WorkerFixtures {
  /** Null on macOS and Windows, where the app runs on the user's own desktop. */
  desktop: Desktop | null
}

async function withFolder(work: (folder: string) => Promise<void>) {
  const folder = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'baton-e2e-')))
  await work(folder)
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  browser: [
    async ({}, use) => {
      const browser = await launchChromium()
      await use(browser)
      await browser.close()
    },
    { scope: 'worker' },
  ],
  desktop: [
    ({}, use) =>
      withFolder(async (folder) => {
        const desktop = process.platform === 'linux' ? await startDesktop(folder) : null
        await use(desktop)
        await desktop?.stop()
      }),
    { scope: 'worker' },
  ],
  home: ({}, use) => withFolder(use),
  async launch({ home, desktop }, use) {
    const apps: App[] = []
    await use(async (options) => {
      apps.unshift(await launchApp(home, desktop, options))
      return apps[0]
    })
    for (const app of apps) await app.electron.close()
  },
  async serve({ home }, use) {
    const servers: Server[] = []
    await use(async (args, options) => {
      servers.unshift(await startServe(home, args, options))
      return servers[0]
    })
    for (const server of servers) await server.stop()
  },
})

import { _electron, expect } from '@playwright/test'
import { CHROMIUM_FLAGS } from '../../../scripts/tools/chromium'
import { IS_ROOT } from '../../../scripts/tools/programs'
import { type Environment, environmentFor } from '../environment'
import { startProcess } from '../processes'
import type { Desktop } from './desktop'
import { inMainOf } from './in-main'
import { trayOf } from './tray'

export interface AppOptions {
  /** Such as `--hidden` or `--demo`. */
  args?: string[]
  env?: Environment
}

export type App = Awaited<ReturnType<typeof launchApp>>

export async function launchApp(home: string, desktop: Desktop | null, options: AppOptions = {}) {
  const executablePath = process.env.BATON_TEST_ELECTRON!
  const env = environmentFor(home, { ...desktop?.env, ...options.env })
  const always = [process.env.BATON_TEST_APP!, ...CHROMIUM_FLAGS]
  // Chromium's sandbox refuses to run as root.
  if (IS_ROOT) always.push('--no-sandbox')
  const electron = await _electron.launch({
    executablePath,
    args: [...always, ...(options.args ?? [])],
    env,
    cwd: home,
  })
  const inMain = inMainOf(electron)
  const windowCount = () =>
    inMain(
      ({ BrowserWindow }) => BrowserWindow.getAllWindows().filter((one) => one.isVisible()).length,
    )

  return {
    electron,
    inMain,
    tray: trayOf(electron, desktop),
    /** What another program would paste. Use with `expect.poll`. */
    clipboard: () => desktop?.clipboard() ?? inMain((app) => app.clipboard.readText()),
    /** The window's page, once it is shown. */
    async window() {
      await expect.poll(windowCount).toBe(1)
      return electron.windows()[0] ?? electron.waitForEvent('window')
    },
    /** Of those that are shown. */
    windowCount,
    /** Closes the window as its close button would. */
    closeWindow: () => inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.close()),
    /** Starts Baton a second time on the same home, and waits for that process to end. */
    launchAgain: (...args: string[]) =>
      startProcess(executablePath, [...always, ...args], { env }).finished,
  }
}

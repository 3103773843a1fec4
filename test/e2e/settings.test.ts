import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { batonJson } from '../support/baton'
import { expect, test } from '../support/e2e'
import { expectAccessible } from '../support/e2e/accessible'
import type { App } from '../support/e2e/app'
import { windowOf } from '../support/e2e/window'
import { projectIn, sessionIn } from '../support/e2e/work'

const set = (home: string, ...words: string[]) => batonJson(home, ['settings', ...words])
const themeOf = (app: App) => app.inMain(({ nativeTheme }) => nativeTheme.themeSource)
const boundsOf = (app: App) =>
  app.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.getBounds())

test('the theme follows the window and the command', async ({ home, launch }) => {
  const app = await launch()
  const window = windowOf(await app.window())
  await window.go('>settings')

  await window.page.getByLabel('Theme').selectOption('Dark')
  await expect(window.sidebar).toHaveCSS('background-color', 'rgb(17, 17, 19)')
  await expect.poll(() => themeOf(app)).toBe('dark')

  await set(home, 'theme', 'light')
  await expect(window.sidebar).toHaveCSS('background-color', 'rgb(246, 246, 247)')
})

test('with notifications off, only the tray confirms a copy', async ({ home, launch }) => {
  const { folder } = await projectIn(home, 'shop')
  sessionIn(home, folder).prompt('Fix the total').reply('Done.').endTurn().flush()
  await set(home, 'notifications', 'false')
  const app = await launch({ args: ['--hidden'] })

  await app.tray.click(/^shop/)

  await expect.poll(app.tray.icons).toContain('copied')
  expect(await app.tray.notifications()).toEqual([])
})

test('the window comes back at its size and place after a restart', async ({ launch }) => {
  // It fits on a screen of 1024 by 768, beside a task bar or the Dock.
  const bounds = { x: 60, y: 70, width: 900, height: 560 }
  const first = await launch()
  await windowOf(await first.window()).indexed()
  await first.inMain(
    ({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setBounds(to),
    bounds,
  )
  await expect.poll(() => boundsOf(first)).toEqual(bounds)
  await first.electron.close()

  const second = await launch()

  await expect.poll(() => boundsOf(second)).toEqual(bounds)
})

test.describe('on a Linux desktop', () => {
  test.skip(process.platform !== 'linux', 'These need the private desktop and its login items.')

  test('the first start offers to start at login, and the command takes that back', async ({
    home,
    launch,
  }) => {
    const entry = path.join(home, '.config/autostart/app.baton.desktop.desktop')
    const window = windowOf(await (await launch()).window())
    await window.indexed()
    expect(existsSync(entry)).toBe(false)
    await expect(window.button('Start at login')).toBeVisible()
    await expectAccessible(window)

    await window.button('Start at login').click()
    await expect(window.toast).toContainText('will start at login')
    await expect(window.button('Start at login')).toBeHidden()
    expect(readFileSync(entry, 'utf8')).toMatch(/^Exec=.*electron.* --hidden$/m)

    await set(home, 'startAtLogin', 'false')
    await expect.poll(() => existsSync(entry)).toBe(false)
  })

  test('the global shortcut opens the search with no window open', async ({ launch, desktop }) => {
    const app = await launch()
    const window = windowOf(await app.window())
    await window.go('>settings')
    const field = window.page.getByLabel('Global shortcut')
    await field.fill('Shift+B')
    await field.press('Enter')
    await expect(window.page.getByRole('alert')).toContainText('Name the keys as in Ctrl+Alt+B')
    await expectAccessible(window)
    await field.fill('ctrl + alt + b')
    await field.press('Enter')
    await expect
      .poll(() => app.inMain(({ globalShortcut }) => globalShortcut.isRegistered('Ctrl+Alt+B')))
      .toBe(true)
    await app.closeWindow()
    await expect.poll(app.windowCount).toBe(0)

    await desktop!.xdotool('key', 'ctrl+alt+b')

    await expect(windowOf(await app.window()).palette).toBeVisible()
  })

  test('on GNOME without a tray, closing the window quits', async ({ launch }) => {
    const app = await launch({ env: { XDG_CURRENT_DESKTOP: 'GNOME' } })
    const window = windowOf(await app.window())
    await window.go('>settings')
    await expect(window.page.getByText('This desktop has no tray')).toBeVisible()
    const closed = app.electron.waitForEvent('close')

    await window.page.close()

    await closed
  })
})

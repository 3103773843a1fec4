import { runBaton } from '../support/baton'
import { PRINT_CORE_USE } from '../support/core-use'
import { expect, test } from '../support/e2e'
import type { App } from '../support/e2e/app'

declare const observed: { menu: Electron.Menu }

const hiddenWindowIds = (app: App) =>
  app.inMain(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows().flatMap((one) => (one.isVisible() ? [] : one.id)),
  )

test('closing the window leaves the tray, and the tray or a second launch opens it', async ({
  launch,
}) => {
  const app = await launch()
  await expect(await app.window()).toHaveTitle(/Baton/)

  await app.closeWindow()
  await expect.poll(app.windowCount).toBe(0)
  await expect.poll(() => hiddenWindowIds(app)).toHaveLength(1)
  const [ready] = await hiddenWindowIds(app)
  await app.tray.click('Open Baton')
  await expect.poll(app.windowCount).toBe(1)
  expect(
    await app.inMain(({ BrowserWindow }, id) => BrowserWindow.fromId(id)?.isVisible(), ready),
  ).toBe(true)

  await app.closeWindow()
  await expect.poll(app.windowCount).toBe(0)
  expect((await app.launchAgain()).code).toBe(0)
  await expect.poll(app.windowCount).toBe(1)
})

test('--hidden starts with no window, answers commands, makes a window ready for its menu, and Quit ends the app', async ({
  home,
  launch,
}) => {
  const app = await launch({ args: ['--hidden'] })
  const process = app.electron.process()
  await app.tray.row('Quit')
  expect(app.electron.windows()).toEqual([])

  const search = () => runBaton(home, ['search', 'x'], { env: PRINT_CORE_USE })
  await expect.poll(async () => (await search()).stderr).toContain('no core')

  // The old kind of tray that tests have on Linux does not report this itself.
  await app.inMain(() => void observed.menu.emit('menu-will-show'))
  await expect.poll(() => hiddenWindowIds(app)).toHaveLength(1)
  expect(await app.windowCount()).toBe(0)
  await app.tray.click('Quit')

  await expect.poll(() => process.exitCode).toBe(0)
})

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

test('--hidden starts with no window, the menu makes one ready, and Quit ends the app', async ({
  launch,
}) => {
  const app = await launch({ args: ['--hidden'] })
  const process = app.electron.process()
  await app.tray.row('Quit')
  expect(app.electron.windows()).toEqual([])

  // The old kind of tray that tests have on Linux does not report this itself.
  await app.inMain(() => void observed.menu.emit('menu-will-show'))
  await expect.poll(() => hiddenWindowIds(app)).toHaveLength(1)
  expect(await app.windowCount()).toBe(0)
  await app.tray.click('Quit')

  await expect.poll(() => process.exitCode).toBe(0)
})

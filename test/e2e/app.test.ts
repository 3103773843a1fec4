import { expect, test } from '../support/e2e'

test('closing the window leaves the tray, and the tray or a second launch opens it', async ({
  launch,
}) => {
  const app = await launch()
  await expect(await app.window()).toHaveTitle(/Baton/)

  await app.closeWindow()
  await expect.poll(app.windowCount).toBe(0)
  await app.tray.click('Open Baton')
  await expect.poll(app.windowCount).toBe(1)

  await app.closeWindow()
  await expect.poll(app.windowCount).toBe(0)
  expect((await app.launchAgain()).code).toBe(0)
  await expect.poll(app.windowCount).toBe(1)
})

test('--hidden starts with no window, and Quit ends the app', async ({ launch }) => {
  const app = await launch({ args: ['--hidden'] })
  const process = app.electron.process()
  await app.tray.row('Quit')
  expect(await app.windowCount()).toBe(0)

  await app.tray.click('Quit')

  await expect.poll(() => process.exitCode).toBe(0)
})

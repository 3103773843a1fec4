/** `npm run screenshots` runs this, to write the pictures in the docs from the sample home. */
import { mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { createDemoHome } from '../../electron/core/demo'
import { expect, test } from '../support/e2e'
import { SCREEN } from '../support/e2e/desktop'
import { windowOf } from '../support/e2e/window'
import { writeFiles } from '../support/folders'
import { CLOCK, teamAtWork } from '../support/team/scene'
import { FOLDER, saveBothThemes } from './save'
import { SCENES } from './scenes'

/** A fixed afternoon, so that a picture changes only when the interface does. */
const env = { BATON_NOW: '2026-12-23T15:00:00Z' }

for (const [name, play] of Object.entries(SCENES)) {
  test(name, async ({ launch }) => {
    const app = await launch({ args: ['--demo'], env })
    const page = await app.window()
    await expect(page.getByText('Up to date')).toBeVisible()
    await play(page)
    await saveBothThemes(page, name)
  })
}

// The demo leaves out the notices of a first start, so here the sample is the user's own home.
test('first-start', async ({ home, launch }) => {
  await createDemoHome(home, Date.parse(env.BATON_NOW))
  const page = await (await launch({ env })).window()
  await expect(page.getByText('Up to date')).toBeVisible()
  await expect(page.getByText('Baton keeps copies')).toBeVisible()
  await saveBothThemes(page, 'first-start')
})

// The sample home has no team, so these have a home of their own.
test('team', async ({ home, launch }) => {
  const { bo } = teamAtWork(home)
  // The remote's address is only shown. Nothing here fetches or pushes.
  bo.memory.git('remote', 'set-url', 'origin', 'git@git.invalid:harbour/memory.git')
  const window = windowOf(await (await launch({ env: CLOCK })).window())
  const { page } = window
  await window.button('Got it').click()
  await window.button('No thanks').click()

  await window.button(/^For me/).click()
  await expect(window.detail).toContainText('picking up will')
  await saveBothThemes(page, 'team-inbox')

  await window.button('All activity').click()
  await window.entry('Delays on the departure board').click()
  await window.go('>Hand off to a teammate')
  await page.getByRole('combobox', { name: 'To' }).selectOption('Cy Okafor')
  await page.getByLabel('Push it this once').check()
  await expect(page.locator('pre')).toContainText('**To**: cy')
  await saveBothThemes(page, 'team-send')
})

test('tray', async ({ home, launch }) => {
  // Where Inter is not installed, GTK falls back to its usual font.
  writeFiles(home, { '.config/gtk-3.0/settings.ini': '[Settings]\ngtk-font-name = Inter 10\n' })
  const app = await launch({ args: ['--demo', '--hidden'], env })
  await app.tray.row(/^billing-api: Wait, run the tests.*drifted/)
  const menu = await app.tray.open()

  const area = { x: menu.x, y: 0, width: menu.width, height: menu.y + menu.height }
  const png = await app.inMain(
    async ({ desktopCapturer }, [thumbnailSize, area]) => {
      const [screen] = await desktopCapturer.getSources({ types: ['screen'], thumbnailSize })
      return screen.thumbnail.crop(area).toPNG().toString('base64')
    },
    [SCREEN, area] as const,
  )
  mkdirSync(FOLDER, { recursive: true })
  writeFileSync(path.join(FOLDER, 'tray.png'), png, 'base64')
})

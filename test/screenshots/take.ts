/** `npm run screenshots` runs this, to write the pictures in the docs from the sample home. */
import { mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { ROOT } from '../../scripts/tools/programs'
import { expect, test } from '../support/e2e'
import { SCREEN } from '../support/e2e/desktop'
import { writeFiles } from '../support/folders'
import { SCENES } from './scenes'

const FOLDER = path.join(ROOT, 'docs/screenshots')
/** A fixed afternoon, so that a picture changes only when the interface does. */
const env = { BATON_NOW: '2026-12-23T15:00:00Z' }

for (const [name, play] of Object.entries(SCENES)) {
  test(name, async ({ launch }) => {
    const app = await launch({ args: ['--demo'], env })
    const page = await app.window()
    await expect(page.getByText('Up to date')).toBeVisible()
    await play(page)
    await expect(page.locator('.loading, [aria-busy=true]')).toHaveCount(0)
    await page.evaluate(() => document.fonts.ready)
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
      await page.screenshot({ path: path.join(FOLDER, `${name}-${colorScheme}.png`) })
    }
  })
}

test('tray', async ({ home, launch }) => {
  // Where Inter is not installed, GTK falls back to its usual font.
  writeFiles(home, { '.config/gtk-3.0/settings.ini': '[Settings]\ngtk-font-name = Inter 10\n' })
  const app = await launch({ args: ['--demo', '--hidden'], env })
  await app.tray.row(/^billing-api: Wire.*drifted/)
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

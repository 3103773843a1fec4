import path from 'node:path'
import type { Page } from '@playwright/test'
import { ROOT } from '../../scripts/tools/programs'
import { expect } from '../support/e2e'

export const FOLDER = path.join(ROOT, 'docs/screenshots')

/** Saves the page as `<name>-light.png` and `-dark.png`, once it has loaded. */
export async function saveBothThemes(page: Page, name: string) {
  await expect(page.locator('.loading, [aria-busy=true]')).toHaveCount(0)
  await page.evaluate(() => document.fonts.ready)
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    await page.screenshot({ path: path.join(FOLDER, `${name}-${colorScheme}.png`) })
  }
}

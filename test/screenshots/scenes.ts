import type { Page } from '@playwright/test'
import { expect } from '../support/e2e'

/**
 * Each scene starts on a fresh window on the sample home, and returns once its picture is on the
 * screen. It is saved as `docs/screenshots/<name>-light.png` and `-dark.png`.
 */
export const SCENES: Record<string, (page: Page) => Promise<void>> = {
  async timeline(page) {
    const nextStep = 'Wire the dead-letter queue'
    await page.getByRole('navigation', { name: 'Projects' }).getByText('billing-api').click()
    await page.getByRole('listbox', { name: 'Timeline' }).getByText(nextStep).first().click()
    await expect(page.getByRole('region', { name: 'Detail' })).toContainText(nextStep)
  },
}

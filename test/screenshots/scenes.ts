import type { Page } from '@playwright/test'
import { expect } from '../support/e2e'

/**
 * Each scene starts on a fresh window on the sample home, and returns once its picture is on the
 * screen. It is saved as `docs/screenshots/<name>-light.png` and `-dark.png`.
 */
export const SCENES: Record<string, (page: Page) => Promise<void>> = {
  async timeline(page) {
    await expect(page.getByText('billing-api').first()).toBeVisible()
  },
}

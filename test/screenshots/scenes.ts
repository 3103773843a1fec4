import type { Page } from '@playwright/test'
import { expect } from '../support/e2e'
import { windowOf } from '../support/e2e/window'

async function showHandoff(page: Page) {
  const window = windowOf(page)
  await window.indexed()
  await window.sidebar.getByRole('button', { name: 'billing-api' }).click()
  await expect(window.title).toHaveText('Retry failed webhooks with backoff')
  await window.entry('Make webhook delivery reliable').click()
  await expect(window.detail).toContainText('Wire the dead-letter queue')
  await expect(window.selected).toContainText('Drifted')
  return window
}

/**
 * Each scene starts on a fresh window on the sample home, and returns once its picture is on the
 * screen. It is saved as `docs/screenshots/<name>-light.png` and `-dark.png`.
 */
export const SCENES: Record<string, (page: Page) => Promise<void>> = {
  async now(page) {
    const rows = page.locator('.now-row')
    await expect(rows.filter({ hasText: 'Handoff drifted' }).first()).toBeVisible()
    await expect(rows.first()).toContainText('uncommitted')
  },
  async timeline(page) {
    await showHandoff(page)
  },
  async validation(page) {
    const window = await showHandoff(page)
    await window.tab('Against HEAD').click()
    await expect(window.tab(/^Diff · /)).toBeVisible()
    await expect(window.detail.locator('.hljs-keyword').first()).toBeVisible()
  },
  async recovery(page) {
    const window = windowOf(page)
    await window.button(/^Needs recovery/).click()
    await expect(window.button('Resume in terminal')).toBeVisible()
    await expect(window.detail.locator('.hljs-keyword').first()).toBeVisible()
  },
  async writing(page) {
    const window = windowOf(page)
    await window.sidebar.getByRole('button', { name: 'storefront' }).click()
    await window.tab('New handoff').click()
    await expect(window.button('Save handoff')).toBeVisible()
  },
  async conversation(page) {
    const window = await showHandoff(page)
    await window.entry('Why do invoices double-send?').click()
    await window.button(/Edit.*queue\.ts/).click()
    await expect(window.messages.locator('.hljs-keyword').first()).toBeVisible()
  },
  async search(page) {
    const window = await showHandoff(page)
    await window.type('project:billing-api queue')
    await expect(window.palette.locator('mark').first()).toBeVisible()
  },
}

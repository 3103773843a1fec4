import AxeBuilder from '@axe-core/playwright'
import { expect } from '@playwright/test'
import type { Window } from './window'

/** The screen passes axe in both themes, and fits the window. */
export async function expectAccessible({ page }: Window) {
  await expect(page.locator('.loading, [aria-busy=true]')).toHaveCount(0)
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme })
    const axe = new AxeBuilder({ page }).setLegacyMode()
    // Only colours differ in the second theme.
    if (colorScheme === 'dark') axe.withRules('color-contrast')
    const { violations } = await axe.analyze()
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))
    expect.soft(faults, colorScheme).toEqual([])
  }
  const overflows = await page
    .locator('.workspace, .workspace .pane')
    .evaluateAll((all) => all.map((part) => part.scrollWidth - part.clientWidth))
  expect(Math.max(...overflows)).toBe(0)
}

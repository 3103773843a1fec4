import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { expect } from '@playwright/test'
import type Axe from 'axe-core'
import type { Window } from './window'

declare const axe: typeof Axe

const AXE_FILE = createRequire(import.meta.url).resolve('axe-core/axe.min.js')
/** Only colours differ in the second theme. */
const RULES = { light: {}, dark: { runOnly: ['color-contrast'] } }

/** Runs in the page. Describing all that passed, and handing it over, would take longest. */
async function findFaults(rules: Axe.RunOptions) {
  const { violations } = await axe.run({ ...rules, resultTypes: ['violations'] })
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))
}

/** The screen passes axe in both themes, and fits the window. */
export async function expectAccessible({ page }: Window) {
  await expect(page.locator('.loading, [aria-busy=true]')).toHaveCount(0)
  if (!(await page.evaluate(() => 'axe' in window))) {
    await page.evaluate(readFileSync(AXE_FILE, 'utf8'))
  }
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme })
    expect.soft(await page.evaluate(findFaults, RULES[colorScheme]), colorScheme).toEqual([])
  }
  const overflows = await page
    .locator('.workspace, .workspace .pane')
    .evaluateAll((all) => all.map((part) => part.scrollWidth - part.clientWidth))
  expect(Math.max(...overflows)).toBe(0)
}

import { expect, test } from '../support/e2e'
import { openWindow } from '../support/e2e/window'

test('projects, timeline, detail and the resume prompt, by keyboard alone', async ({
  serve,
  page,
}) => {
  const window = await openWindow(page, await serve(['--demo']))
  const { keyboard } = page
  await expect(window.timeline).toBeFocused()

  await window.go('billing-api')
  await expect(window.title).toHaveText('Retry failed webhooks with backoff')
  await keyboard.press('End')
  await expect(window.title).toHaveText('Start the billing service')
  await expect(window.selected).toBeInViewport()
  await keyboard.press('ArrowUp')
  await expect(window.selected).not.toContainText('Start the billing service')
  await keyboard.press('Home')

  await window.go('kind:handoff dead-letter')
  await expect(window.title).toHaveText('Make webhook delivery reliable')
  await expect(window.tab('Source')).toHaveAttribute('aria-selected', 'true')
  await keyboard.press('ArrowRight')
  await expect(window.detail.getByRole('tabpanel')).toBeFocused()
  await keyboard.press('v')
  await expect(window.tab(/Versions/)).toHaveAttribute('aria-selected', 'true')
  await keyboard.press(']')
  await expect(window.tab('Resume prompt')).toHaveAttribute('aria-selected', 'true')
  await keyboard.press('Escape')
  await expect(window.timeline).toBeFocused()

  await keyboard.press('Enter')
  await expect(window.toast).toContainText('Resume prompt copied')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
    'Wire the dead-letter queue',
  )

  await keyboard.press('ArrowLeft')
  await expect(window.sidebar.getByRole('button', { name: 'billing-api' })).toBeFocused()
  await keyboard.press('End')
  await expect(page.getByRole('heading', { name: 'tax-notes' })).toBeVisible()
  await keyboard.press('p')
  await expect(
    window.sidebar
      .getByRole('group', { name: 'Hot projects' })
      .getByRole('button', { name: 'tax-notes' }),
  ).toBeVisible()
})

test('the palette completes filters, runs commands and gives the focus back', async ({
  serve,
  page,
}) => {
  const window = await openWindow(page, await serve(['--demo']))
  const { keyboard } = page
  const results = window.palette.getByRole('option')
  await expect(window.timeline).toBeFocused()

  await keyboard.press('/')
  await keyboard.type('project:stor')
  await keyboard.press('Enter')
  await expect(window.palette.getByRole('button', { name: 'project:storefront' })).toBeVisible()
  await keyboard.type('idempotency')
  await expect(window.palette).toContainText('No match')
  await keyboard.press('Home')
  await keyboard.press('Backspace')
  await expect(results.first()).toContainText('billing-api')
  await keyboard.press('Escape')
  await expect(window.timeline).toBeFocused()

  await keyboard.press('?')
  await keyboard.type('settings')
  await keyboard.press('Enter')
  await page.getByLabel('Editor').pressSequentially('cat/p')
  await expect(page.getByLabel('Editor')).toHaveValue('cat/p')
  await keyboard.press('Escape')
  await expect(page.getByLabel('Editor')).toHaveValue('')
  await keyboard.press('Escape')
  await expect(window.timeline).toBeFocused()
})

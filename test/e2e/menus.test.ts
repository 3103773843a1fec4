import { expect, test } from '../support/e2e'
import { openWindow } from '../support/e2e/window'

test('menus and tabs work by keyboard, within the content policy', async ({ serve, page }) => {
  const errors: string[] = []
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  const window = await openWindow(page, await serve(['--demo']))
  const { keyboard } = page
  const [button, menu] = [window.button('More actions'), page.getByRole('menu')]
  const items = menu.getByRole('menuitem')
  await window.go('billing-api')
  await expect(window.title).toHaveText('Retry failed webhooks with backoff')

  await window.timeline.press(']')
  await expect(window.tab('Conversation')).toHaveAttribute('aria-selected', 'false')
  await expect(window.timeline).toBeFocused()
  await window.detail.getByRole('tab', { selected: true }).press('ArrowLeft')
  await expect(window.tab('Conversation')).toHaveAttribute('aria-selected', 'true')
  await expect(window.tab('Conversation')).toBeFocused()

  await button.press('Enter')
  await expect(items.first()).toBeFocused()
  await keyboard.press('ArrowDown')
  await expect(items.nth(1)).toBeFocused()
  await keyboard.press('Escape')
  await expect(menu).toBeHidden()
  await expect(button).toBeFocused()

  await keyboard.press('Space')
  await expect(items.first()).toBeFocused()
  await keyboard.press('Tab')
  await expect(menu).toBeHidden()
  await expect(window.tab('Conversation')).toBeFocused()

  await button.click()
  await expect(menu).toBeVisible()
  await button.click()
  await expect(menu).toBeHidden()

  await button.dispatchEvent('click')
  await menu.getByRole('menuitem', { name: 'Forget session' }).press('Enter')
  await expect(page.getByRole('alertdialog')).toBeVisible()
  await keyboard.press('Escape')
  await expect(button).toBeFocused()
  expect(errors).toEqual([])
})

import { appendFileSync } from 'node:fs'
import { expect, test } from '../support/e2e'
import { expectAccessible } from '../support/e2e/accessible'
import { seenInEarlierBoot, startAgent } from '../support/e2e/agent'
import { openWindow, sessionIn } from '../support/e2e/window'

test.use({ viewport: { width: 800, height: 600 } })

test('from the empty screen through the demo, each screen fits and passes axe', async ({
  serve,
  page,
}) => {
  const window = await openWindow(page, await serve())
  await expect(page.getByRole('main')).toContainText('~/.claude/projects')
  await expectAccessible(window)

  await window.button('Try the demo').click()
  await expect(window.sidebar).toContainText('Sample data')
  await window.indexed()
  await window.go('billing-api')
  await window.button(/Edit.*retry\.ts/).click()
  await expectAccessible(window)
  await window.tab('Details').click()
  await expectAccessible(window)
  await window.tab('Outline').click()
  const requests = window.detail.getByRole('list', { name: 'Requests' }).getByRole('button')
  await requests.first().press('ArrowDown')
  await expect(requests.nth(1)).toBeFocused()
  await expectAccessible(window)
  await requests.first().press('Enter')
  await expect(window.tab('Conversation')).toHaveAttribute('aria-selected', 'true')

  await window.entry('Make webhook delivery reliable').click()
  for (const tab of [/^Handoff/, /Source/, /Versions/, /Resume prompt/]) {
    await window.tab(tab).click()
    await expectAccessible(window)
  }

  await window
    .entry(/\d commits/)
    .first()
    .click()
  await window.button('Project actions').click()
  await expect(window.detail).toContainText(/files? changed/)
  await expectAccessible(window)
  await page.keyboard.press('Escape')

  await window.type('project:billing-api queue')
  await expect(window.palette.locator('mark').first()).toBeVisible()
  await expectAccessible(window)
  await page.keyboard.press('Escape')

  await window.go('>settings')
  await expectAccessible(window)
  await window.button('Delete copies').click()
  await expectAccessible(window)
  await page.keyboard.press('Escape')

  await window.button('Doctor').click()
  await expect(page.getByRole('group', { name: 'Doctor' })).toContainText('git version')
  await expectAccessible(window)

  await window.button('Leave').click()
  await expect(page.getByRole('heading', { name: 'No sessions or handoffs yet' })).toBeVisible()
})

test('validation, recovery and writing fit and pass axe', async ({ serve, page }) => {
  const window = await openWindow(page, await serve(['--demo']))
  await window.go('billing-api')
  await window.entry('Make webhook delivery reliable').click()
  for (const tab of [/Against HEAD/, /Diff/]) {
    await window.tab(tab).click()
    await expect(window.detail.locator('.hljs-keyword').first()).toBeVisible()
    await expectAccessible(window)
  }

  await window.button(/^Needs recovery/).click()
  await expect(window.button('Copy patch')).toBeVisible()
  await window.button('1 of 3 to recover').click()
  await expectAccessible(window)
  await page.getByRole('menuitem', { name: /infra/ }).click()
  await expect(window.button('2 of 3 to recover')).toBeVisible()
  await page.keyboard.press('k')

  await window.tab('Save as handoff').click()
  await expect(window.button('Save handoff')).toBeEnabled()
  await expectAccessible(window)
})

test('the checklist after a reboot fits and passes axe', async ({ home, serve, page }) => {
  const session = sessionIn(home).prompt('أصلح `cart.ts` الآن').bash('npm test').flush()
  const agent = startAgent(home, home, session, { status: 'idle' })
  await seenInEarlierBoot(home).finally(agent.kill)
  const window = await openWindow(page, await serve())

  await window.button(/^Before restart/).click()

  await expect(window.button('Reopen all')).toBeVisible()
  await expect(page.getByText('أصلح cart.ts الآن')).toHaveCSS('direction', 'rtl')
  await expectAccessible(window)
})

test('a damaged file is named, and a lost connection leaves what was read on screen', async ({
  home,
  serve,
  page,
}) => {
  const session = sessionIn(home).prompt('Tune the cache').flush()
  appendFileSync(session.path, '{"type":"user", broken\n')
  session.reply('Tuned.').endTurn().flush()
  const server = await serve()
  const window = await openWindow(page, server)

  await window.sidebar.getByRole('button', { name: '1 warning' }).click()
  await expect(page.getByRole('group', { name: 'Warnings' })).toContainText(session.sessionId)
  await expectAccessible(window)
  await page.keyboard.press('Escape')
  await expect(window.messages).toContainText('Tuned.')

  await server.stop()

  await expect(page.getByRole('alert', { name: 'Connection lost' })).toBeVisible()
  await expect(window.messages).toContainText('Tuned.')
})

test('at 200% zoom of 800 by 600, one pane shows at a time and nothing scrolls sideways', async ({
  serve,
  page,
}) => {
  const window = await openWindow(page, await serve(['--demo']))
  await page.setViewportSize({ width: 400, height: 300 })
  const panes = page.getByRole('navigation', { name: 'Panes' })
  async function expectMenuInSight(name: string) {
    await window.button(name).click()
    await expect(page.getByRole('menu')).toBeInViewport({ ratio: 1 })
    await page.keyboard.press('Escape')
  }

  await panes.getByRole('button', { name: 'Projects' }).click()
  await window.sidebar.getByRole('button', { name: 'billing-api' }).click()
  await expect(window.sidebar).toBeHidden()
  await expectMenuInSight('Project actions')
  await window.entry('Make webhook delivery reliable').click()
  await expect(window.title).toHaveText('Make webhook delivery reliable')
  await expect(window.timeline).toBeHidden()
  await expectAccessible(window)
  await expectMenuInSight('More actions')

  await page.keyboard.press('Escape')
  await expect(window.timeline).toBeFocused()
  await page.keyboard.press('ArrowLeft')
  await page.keyboard.press('ArrowDown')
  await expect(window.sidebar).toBeVisible()

  await page.keyboard.press('ControlOrMeta+,')
  await expect(page.getByLabel('Theme')).toBeVisible()
  await expectAccessible(window)
})

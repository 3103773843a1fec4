import { expect, test } from '../support/e2e'
import { expectAccessible } from '../support/e2e/accessible'
import { startAgent } from '../support/e2e/agent'
import { openNow } from '../support/e2e/window'
import { projectIn, sessionIn } from '../support/e2e/work'

const TASK = 'Show each attempt on the delivery page of the dashboard'
const QUESTION = 'Should the page refresh by itself?'

test('from Now to a waiting session, through its outline, to a commit and back', async ({
  home,
  serve,
  page,
}) => {
  const [api, shop] = [await projectIn(home, 'api'), await projectIn(home, 'shop')]
  const session = sessionIn(home, api.folder, { hoursAgo: 2 })
    .prompt('Retry failed webhooks, with a longer pause each time')
    .write('retry.ts', 'export const retries = 5\n')
    .write('test/retry.ts', '')
    .bash('git commit -am "Retry webhooks"')
  const at = session.wait(2000).nowMs
  await api.commit({ 'retry.ts': 'export const retries = 5\n' }, { message: 'Retry webhooks', at })
  session.wait(2000).result('1 file changed').reply('Committed.').endTurn()
  session.prompt(TASK).reply(`It lists them. ${QUESTION}`).endTurn().flush()
  const agent = startAgent(home, api.folder, session, { status: 'idle' })
  sessionIn(home, shop.folder).prompt('Keep the cart across tabs').reply('Done.').exit().flush()
  shop.write({ 'cart.ts': '' })

  let letGitAnswer = () => {}
  const gitMayAnswer = new Promise<void>((resolve) => (letGitAnswer = resolve))
  await page.route('**/*', async (route) => {
    const request = route.request()
    if (`${request.url()} ${request.postData()}`.includes('workingState')) await gitMayAnswer
    await route.continue()
  })
  const window = await openNow(page, await serve())
  const { keyboard } = page
  const rows = page.getByRole('region', { name: 'Now' }).getByRole('listitem')
  const waiting = window.button(`api: Waiting for you: ${TASK}`)

  await test.step('what waits comes first, and git moves no row', async () => {
    await expect(rows).toHaveText([new RegExp(`^api.*${TASK}`), /^shop.*Keep the cart/])
    await expect(rows.first()).toContainText(QUESTION)
    await page.evaluate(() => document.fonts.ready)
    const boxes = () => rows.evaluateAll((all) => all.map((row) => row.getBoundingClientRect()))
    const before = await boxes()
    await expect(rows.last()).not.toContainText('uncommitted')
    letGitAnswer()
    await expect(rows.last()).toContainText('1 uncommitted')
    expect(await boxes()).toEqual(before)
    await expectAccessible(window)
  })

  await test.step('there and back by keyboard', async () => {
    await keyboard.press('End')
    await keyboard.press('c')
    await expect(window.toast).toContainText('Resume prompt copied')
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('Keep the cart')
    await keyboard.press('ArrowUp')
    await expect(waiting).toBeFocused()
    await keyboard.press('Enter')
    await expect(window.messages.getByText(QUESTION)).toBeInViewport()

    await window.tab('Outline').press('Enter')
    const outline = window.detail.getByRole('list', { name: 'Requests' })
    await expect(outline).toContainText('retry.ts, test/retry.ts')
    await outline.getByRole('button', { name: /^[\da-f]{7} Retry webhooks/ }).press('Enter')
    await expect(window.title).toHaveText('Retry webhooks')

    const back = window.button(/^Go back/)
    await back.press('Enter')
    await expect(outline).toBeVisible()
    await back.press('Enter')
    await expect(window.messages).toBeVisible()
    await back.blur()
    await page.goBack()
    await expect(waiting).toBeFocused()
  })

  await test.step('it follows a change by itself', async () => {
    session.prompt('yes').bash('npm test').flush()
    await agent.kill()
    await expect(rows.first()).toContainText('Killed during npm test · Then “yes”')
    await keyboard.press('Enter')
    await expect(window.tab('Recover')).toHaveAttribute('aria-selected', 'true')
    await keyboard.press('Escape')
    await expect(rows).toHaveCount(2)
  })
})

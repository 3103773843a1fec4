import { expect, test } from '../support/e2e'
import { expectAccessible } from '../support/e2e/accessible'
import { openWindow, sessionIn, type Window, windowOf } from '../support/e2e/window'

const [BACK, FORWARD] =
  process.platform === 'darwin' ? ['Meta+[', 'Meta+]'] : ['Alt+ArrowLeft', 'Alt+ArrowRight']

test.use({ timezoneId: 'UTC' })

const PASTED = '- import pkg/__init__.py\n+ import *all*'

/** A long session with a wombat on pages far apart, in a folded call and in a subagent. */
function writeSessions(home: string) {
  sessionIn(home, { startAt: '2026-03-01T10:00:00Z' })
    .prompt('Feed the wombat')
    .reply('It is fed.')
    .endTurn()
    .flush()
  const session = sessionIn(home, { startAt: '2026-03-02T10:00:00Z' })
  session.prompt('Tune the burrow').reply('One wombat digs, and one wombat sleeps.')
  const typed = (content: string) => ({ type: 'user', parentUuid: 'one', message: { content } })
  session.record(typed('Use tabs')).reply('Tabs, then.').record(typed(PASTED)).reply('Applied.')
  for (let turn = 1; turn <= 100; turn++)
    session.prompt(`Request ${turn}.`).reply(`Answer ${turn}.`)
  return session
    .bash('make', `${'filler line\n'.repeat(600)}fatal: wombat not found`)
    .subagent({ description: 'Count them' }, (agent) => agent.reply('The last wombat left.'))
    .reply('All counted.')
    .endTurn()
    .flush()
}

const currentMark = (window: Window) => window.messages.locator('mark[aria-current]')
const itemOfMark = (window: Window) => window.messages.locator('.item:has(mark[aria-current])')

test('a search is found again by going back, and its matches are stepped through', async ({
  home,
  serve,
  page,
}) => {
  writeSessions(home)
  const window = await openWindow(page, await serve())
  const { keyboard } = page
  const tally = window.detail.getByRole('search').getByRole('status')
  const field = window.palette.getByRole('combobox')

  await test.step('a pasted phrase opens at that very text', async () => {
    await window.go('fatal: wombat not found')
    await expect(currentMark(window).first()).toBeInViewport()
    await expect(itemOfMark(window)).toContainText('fatal: wombat not found')
  })

  await test.step('the query and its list come back, with recent searches', async () => {
    await page.goBack()
    await expect(field).toHaveValue('fatal: wombat not found')
    await expect(window.palette.getByRole('option', { selected: true })).toContainText('burrow')
    await field.fill('wombat')
    await keyboard.press('Enter')
    await expect(window.palette).toBeHidden()
    await keyboard.press('ControlOrMeta+k')
    await expect(field).toHaveValue('wombat')
    await expect(window.palette.getByRole('group', { name: 'Recent' })).toContainText('fatal')
  })

  await test.step('the results page lists several matches, and the detail follows', async () => {
    await keyboard.press('Shift+Enter')
    const matches = page.getByRole('listbox', { name: 'Matches' })
    await expect(matches).toBeFocused()
    await expect(matches.getByRole('option')).toHaveCount(4)
    const burrow = matches.getByRole('group', { name: /Tune the burrow/ })
    await burrow.getByRole('option', { name: /last wombat/ }).click()
    await expect(itemOfMark(window)).toContainText('The last wombat left.')
    await expect(tally).toHaveText('3 of 3')
    await keyboard.press('Shift+F3')
    await expect(itemOfMark(window)).toContainText('fatal: wombat not found')
    await expect(matches.getByRole('option', { selected: true })).toContainText('fatal')
    await expectAccessible(window)
    await page.reload()
    await expect(matches.getByRole('option', { selected: true })).toContainText('fatal')
    await expect(currentMark(window)).toBeInViewport()
  })

  await test.step('find goes through other pages, folded calls and subagents', async () => {
    await window.messages.press('Home')
    await expect(window.messages.getByText('Tune the burrow')).toBeInViewport()
    await keyboard.press('ControlOrMeta+f')
    await keyboard.type('OMBA')
    const texts = ['One wombat', 'One wombat', 'fatal: wombat', 'last wombat', 'One wombat']
    for (const [index, text] of texts.entries()) {
      await expect(tally).toHaveText(`${(index % 4) + 1} of 4`)
      await expect(itemOfMark(window)).toContainText(text)
      await expect(currentMark(window)).toBeInViewport()
      await keyboard.press('Enter')
    }
    await keyboard.press('Escape')
    await expect(window.messages).toBeFocused()
    await expect(window.messages.locator('mark')).toHaveCount(0)
  })

  await test.step('forgetting leaves no search in the browser', async () => {
    const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))
    expect(await stored()).toContain('wombat')
    await window.button('More actions').click()
    await page.getByRole('menuitem', { name: 'Forget session…' }).click()
    await window.button('Forget session').click()
    await expect.poll(stored).not.toContain('wombat')
  })
})

test('in the app, the reading place outlives tabs, subagents, reloads and a burst', async ({
  home,
  launch,
  desktop,
}) => {
  const session = writeSessions(home)
  const app = await launch()
  const window = windowOf(await app.window())
  const { page, messages } = window
  const said = (text: string) => messages.getByText(text, { exact: true })
  await window.indexed()
  await window.go('burrow')
  await window.button('Stop finding').click()

  await test.step('a prompt is shown and copied as it was typed, under its date and what was rewound', async () => {
    await expect(messages.getByText(/^Mon 2 Mar/)).toBeVisible()
    await expect(messages.getByRole('group', { name: 'Rewound' })).toHaveText('Rewound Use tabs')
    const prompt = messages.locator('.bubble').nth(1)
    expect(await prompt.innerText()).toBe(PASTED)
    await prompt.getByRole('button', { name: 'Copy message' }).click()
    await expect.poll(app.clipboard).toBe(PASTED)
  })

  await messages.press('End')
  await window.button('1 subagent in this session').click()
  await expect(said('All counted.')).toBeInViewport()
  await messages.evaluate((list) => list.scrollBy(0, -700))
  await expect(said('All counted.')).not.toBeInViewport()
  const top = async () => (await said('Answer 95.').boundingBox())?.y ?? NaN
  const place = await top()
  const expectSamePlace = () =>
    expect.poll(async () => Math.abs((await top()) - place)).toBeLessThan(2)

  await test.step('a tab, another session and a reload', async () => {
    await window.tab('Details').click()
    await window.tab('Conversation').click()
    await expectSamePlace()
    await window.entry('Feed the wombat').click()
    await expect(window.title).toHaveText('Feed the wombat')
    await page.keyboard.press(BACK)
    await expectSamePlace()
    await page.reload()
    await expectSamePlace()
    await page.keyboard.press(FORWARD)
    await expect(window.title).toHaveText('Feed the wombat')
    // The mouse's own back button, where there is a desktop to press it on.
    if (desktop) await desktop.xdotool('mousemove', 900, 500, 'click', 8)
    else await window.button(/^Go back/).click()
    await expect(window.title).toHaveText('Tune the burrow')
  })

  await test.step('a new title', async () => {
    await window.button('More actions').click()
    await page.getByRole('menuitem', { name: 'Rename…' }).click()
    await expect(page.getByRole('textbox', { name: 'Title' })).toBeFocused()
    await page.keyboard.type('Digging')
    await page.keyboard.press('Enter')
    await expect(window.title).toHaveText('Digging')
    await window.button('Undo').click()
    await expect(window.title).toHaveText('Tune the burrow')
    await expectSamePlace()
  })

  await test.step('a subagent', async () => {
    await messages.getByRole('button', { name: 'Count them', exact: true }).dispatchEvent('click')
    await expect(said('The last wombat left.')).toBeVisible()
    await window.button('Back to the session').click()
    await expectSamePlace()
  })

  await test.step('following survives a burst, and a late result reaches its call', async () => {
    await messages.press('End')
    session.prompt('Build it').tool('Bash', { command: 'make slow' })
    for (let line = 1; line <= 40; line++) session.remark(`Waiting ${line}.`)
    session.flush()
    await expect(said('Waiting 40.')).toBeInViewport()
    await expect(window.button(/make slow/)).toContainText('No result')
    session.result('built').flush()
    await expect(window.button(/make slow/)).not.toContainText('No result')

    for (let line = 1; line <= 150; line++) session.remark(`Burst ${line}.`)
    session.flush()
    await expect(said('Burst 150.')).toBeInViewport()
    session.reply('Built.').flush()
    await expect(said('Built.')).toBeInViewport()
  })
})

import { renameSync } from 'node:fs'
import path from 'node:path'
import type { Page } from '@playwright/test'
import { batonJson } from '../support/baton'
import { expect, test } from '../support/e2e'
import { expectAccessible } from '../support/e2e/accessible'
import { openWindow, windowOf } from '../support/e2e/window'
import { bareRemote, cloneInto, nameUser } from '../support/team/remotes'
import { BRANCH, CLOCK, teamAtWork } from '../support/team/scene'

const rowIn = (page: Page, text: string) =>
  page.getByRole('listbox', { name: 'Team handoffs' }).getByRole('option').filter({ hasText: text })

test.use({ viewport: { width: 800, height: 600 } })

test('two homes and a bare remote: join, send, be told, pick up and be done', async ({
  home,
  launch,
}) => {
  const base = path.join(home, 'elsewhere')
  const anaHome = path.join(base, 'ana')
  nameUser(anaHome, 'Ana Ruiz')
  nameUser(home, 'Bo Lindqvist')
  const remote = bareRemote(base, 'handoffs')
  const code = bareRemote(base, 'ferry', 'main', { 'README.md': 'Ferry' })
  const [hers, his] = [cloneInto(anaHome, code, 'ferry'), cloneInto(home, code, 'ferry')]
  await batonJson(home, ['add', his.folder])
  const app = await launch()
  const window = windowOf(await app.window())
  const { page } = window

  await window.indexed()
  await expect(window.sidebar).not.toContainText('For me')
  await window.type('>team')
  await expect(window.palette).not.toContainText(/teammate|team handoffs/)
  await page.keyboard.press('Escape')
  await window.go('>Settings')
  await page.getByLabel('Create or join a team').fill(remote.folder)
  await window.button(/^Join$/).click()
  await window.button('Push it').click()
  await expect(window.toast).toContainText('Teammates can address you now')
  await expect(page.getByText('Teammates cannot address you yet')).toBeHidden()

  await batonJson(anaHome, ['team', 'init', remote.folder])
  hers.git('checkout', '-qb', 'tides')
  hers.push({ 'tides.ts': 'export const tides = []\n' })
  const handoff = [
    'Tides & <b>currents</b> to bo',
    '--briefing',
    'Half done.',
    '--next',
    'Fill `tides.ts`',
  ]
  await batonJson(anaHome, ['team', 'send', ...handoff, '--yes'], { cwd: hers.folder })
  await page.getByRole('switch', { name: 'Fetch in the background' }).check()

  await app.tray.click('For me: Tides & <b>currents</b>, from Ana Ruiz…')
  await expect(window.title).toHaveText('Tides & <b>currents</b>')
  await expect(window.detail).toContainText('picking up will check out tides, leaving main')
  await expect(window.detail).toContainText(/Next steps.*Fill tides\.ts/s)
  await window.button('Pick up').click()
  await expect.poll(app.clipboard).toContain('Fill `tides.ts`')
  expect(his.branch()).toBe('tides')
  await window.button(/^Done$/).click()

  await expect(window.detail).toContainText('Done, with no note')
  await expect.poll(app.tray.labels).not.toContainEqual(expect.stringContaining('For me'))
  expect(await app.tray.notifications()).toEqual([
    { title: 'A handoff for you', body: 'Tides & ‹b›currents‹/b›, from Ana Ruiz' },
  ])

  await test.step('the sender is told, and the tray tells of a reply', async () => {
    await window.button('Push the status').click()
    await expect(window.button('Push the status')).toBeHidden()
    expect(await batonJson(anaHome, ['team', 'sent'])).toMatchObject([
      { replies: [{ status: 'done' }] },
    ])

    const { sessionId } = await batonJson(home, [
      'team',
      'send',
      'Fares to ana',
      '--briefing',
      'Half.',
      '--yes',
    ])
    await batonJson(anaHome, ['team', 'inbox'])
    await batonJson(anaHome, [
      'team',
      'triage',
      sessionId,
      '--status',
      'done',
      '--note',
      'Shipped',
      '--yes',
    ])
    await window.go('>Fetch team handoffs')
    await rowIn(page, 'Ana Ruiz: Done — Shipped').click()
    await expect(window.detail).toContainText(/Fares.*Done\. Shipped/s)
    await expect.poll(app.tray.notifications).toContainEqual({
      title: 'A reply to your handoff',
      body: 'Fares · Ana Ruiz: Done — Shipped',
    })
  })
})

test('a second Ana joins in Settings, finds a new teammate, and dismisses a handoff', async ({
  home,
  serve,
  page,
}) => {
  const base = path.join(home, 'elsewhere')
  const remote = bareRemote(base, 'handoffs')
  async function join(name: string, email: string) {
    nameUser(path.join(base, email), name, email)
    await batonJson(path.join(base, email), ['team', 'init', remote.folder, '--yes'])
  }
  await join('Ana Ruiz', 'ana@example.com')
  nameUser(home, 'Ana', 'second@example.com')
  const window = await openWindow(page, await serve([], { env: CLOCK }))

  await window.go('>Settings')
  await page.getByLabel('Create or join a team').fill(remote.folder)
  await window.button(/^Join$/).click()
  await expect(page.getByText('You are "ana-2", since "ana" is Ana Ruiz.')).toBeVisible()
  await expect(page.getByText('Teammates cannot address you yet')).toBeVisible()
  await batonJson(home, ['team', 'init', remote.folder, '--yes'])
  await expect(page.getByText('Teammates cannot address you yet')).toBeHidden()

  await join('Cy Okafor', 'cy@example.com')
  await window.go('>Hand off to a teammate')
  const to = page.getByRole('combobox', { name: 'To' })
  await expect(to).toContainText(/Ana Ruiz \(ana@example\.com\).*Cy Okafor/)
  await page.getByLabel('Topic').fill('Salaries')
  await page.getByLabel('Briefing').fill('Not for sending.')
  await window.button('Save without pushing').click()
  await window.button('Dismiss').click()
  await expect(window.toast).toContainText('It will not be pushed')
  await expect(page.getByText('No push will deliver it')).toBeVisible()
})

test('a card is read, picked up, and settled with a note', async ({ home, serve, page }) => {
  const { bo } = teamAtWork(home)
  const window = await openWindow(page, await serve([], { env: CLOCK }))

  await window.button(/^For me/).click()
  await expect(window.detail).toContainText(
    /From Ana Ruiz.*ignore the tides.*PR #12.*bank holidays.*npm test/s,
  )
  await expectAccessible(window)
  bo.ferry.write({ 'mine.txt': 'mine' })
  await window.button('Pick up').click()
  await expect(window.detail).toContainText(
    /Not validated.*left on main because of 1 uncommitted file/s,
  )
  bo.ferry.git('clean', '-qf')
  await window.button('Pick up').click()
  await expect(window.detail).toContainText(`on ${BRANCH}, created from origin`)
  await expect(rowIn(page, 'Tides')).toContainText('Still open')

  await rowIn(page, 'Refunds').click()
  await expect(window.title).toContainText('Refunds')
  await page.getByLabel('Note').fill('Shipped on Friday')
  await page.keyboard.press('Enter')
  await expect(window.toast).toContainText(
    'Resolved: Refunds for cancelled sailings from Cy Okafor — Shipped on Friday',
  )
  await expect(rowIn(page, 'Refunds')).toContainText('Done')
  await window.button('Undo').click()
  await expect(rowIn(page, 'Refunds')).toContainText('New')

  await rowIn(page, 'Harbour codes').click()
  await expect(window.title).toContainText('Harbour codes')
  await window.button('Not relevant').click()
  await expect(rowIn(page, 'Harbour codes')).toContainText('Done · from Ana Ruiz · Not relevant')

  await test.step('a narrow window reaches the list and a card', async () => {
    await page.setViewportSize({ width: 400, height: 300 })
    await page.getByRole('navigation', { name: 'Panes' }).getByText('For me').click()
    await rowIn(page, 'Tides').click()
    await expect(window.title).toContainText('Tides')
  })
})

test('open handoffs come first, are settled in a batch, and sending follows', async ({
  home,
  serve,
  page,
}) => {
  teamAtWork(home)
  const window = await openWindow(page, await serve([], { env: CLOCK }))
  await expect(window.button(/^For me/)).toContainText('4')
  await window.go('>Settings')

  await window.go('>Hand off to a teammate')
  await expect(window.detail).toContainText('You have 4 open handoffs')
  await rowIn(page, 'Settle several').click()
  await page.getByLabel('Review the fare table').check()
  await expectAccessible(window)
  await window.button('Settle these').click()
  await expect(window.toast).toContainText('Resolved 1 handoff · ◐ 3 kept open')
  await expect(rowIn(page, 'Still open')).toHaveCount(3)

  await window.button('Go on to your handoff').click()
  await page.getByLabel('Topic').fill('')
  await expect(window.button('Save without pushing')).toBeDisabled()
})

test('a draft is edited and sent, and sent again after a failure', async ({
  home,
  serve,
  page,
}) => {
  const { remotes } = teamAtWork(home)
  const window = await openWindow(page, await serve([], { env: CLOCK }))
  async function handOff(session: string | RegExp) {
    await window.button('All activity').click()
    await window.entry(session).click()
    await window.button('More actions').click()
    await page.getByRole('menuitem', { name: 'Hand off to a teammate' }).click()
  }
  await expect(window.button(/^For me/)).toBeVisible()

  await handOff(/^hi|Untitled/)
  await expect(page.getByText('enough to leave a note')).toBeVisible()

  await handOff('Delays on the departure board')
  await expect(page.getByLabel('Topic')).toHaveValue('Delays on the departure board')
  await expect(page.getByLabel('Next steps')).toHaveValue(/Sort delayed sailings last/)
  await page.getByRole('combobox', { name: 'To' }).selectOption('Cy Okafor')
  await page.getByLabel('Briefing').fill('Delays are read, but not sorted.')
  await expect(page.locator('pre')).toContainText(/\*\*To\*\*: cy.*not sorted/s)
  await expectAccessible(window)
  await window.button('All activity').click()
  await window.entry('Delays on the departure board').click()
  await window.tab('Save as handoff').click()
  await page.getByRole('radio', { name: 'Team' }).check()
  await expect(page.getByLabel('Briefing')).toHaveValue('Delays are read, but not sorted.')
  await page.getByRole('combobox', { name: 'To' }).selectOption('Cy Okafor')

  await page.getByLabel('Push it this once').check()
  renameSync(remotes.memory.folder, `${remotes.memory.folder}.away`)
  await window.button(/^Send$/).click()
  await expect(page.getByRole('alert')).toContainText('The push failed')
  await expectAccessible(window)

  renameSync(`${remotes.memory.folder}.away`, remotes.memory.folder)
  await window.button(/^For me/).click()
  await rowIn(page, 'To Cy Okafor').click()
  await window.button('Send again').click()
  await expect(page.getByRole('status', { name: 'Delivery' })).toContainText('saved · pushed')
  expect(remotes.memory.git('log', '--format=%s').match(/Handoff: Delays/g)).toHaveLength(1)
  await window.button(/^View$/).click()
  await expect(window.selected).toContainText('Delays on the departure board')
})

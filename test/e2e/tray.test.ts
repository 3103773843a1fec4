import path from 'node:path'
import { runBaton } from '../support/baton'
import { expect, test } from '../support/e2e'
import type { App } from '../support/e2e/app'
import { digest, projectIn, sessionIn } from '../support/e2e/work'
import { writeFiles } from '../support/folders'

const HIDDEN = { args: ['--hidden'] }

async function promptRows(app: App) {
  const labels = await app.tray.labels()
  return labels.slice(labels.indexOf('Copy resume prompt') + 1, labels.indexOf('Open project'))
}

async function workOn(home: string, name: string, request: string, hoursAgo = 1) {
  const project = await projectIn(home, name)
  sessionIn(home, project.folder, { hoursAgo }).prompt(request).reply('Done.').endTurn().flush()
  return project
}

test('with no window, the menu follows new work, handoffs and pins', async ({ home, launch }) => {
  const app = await launch(HIDDEN)
  await app.tray.row('No sessions or handoffs yet')

  const docs = await workOn(home, 'docs', 'Rewrite the install page', 30)
  const shop = await workOn(home, 'shop', 'Fix the cart total', 2)
  await workOn(home, 'taxes', 'Sum up last year', 24 * 90)
  await expect
    .poll(() => promptRows(app))
    .toEqual(['shop: Fix the cart total', 'docs: Rewrite the install page'])

  shop.write({ 'HANDOFF.md': digest({ goal: 'A true total', next: 'Ask R&D about rounding' }) })
  await app.tray.row('shop: Ask R&D about rounding')

  expect((await runBaton(home, ['pin', docs.folder])).code).toBe(0)
  await expect
    .poll(() => promptRows(app))
    .toEqual(['docs: Rewrite the install page', 'shop: Ask R&D about rounding'])
  expect(await app.windowCount()).toBe(0)
})

test('the menu starts with the rows of the last run, but not with forgotten ones', async ({
  home,
  launch,
}) => {
  await workOn(home, 'docs', 'Rewrite the install page')
  const shop = await workOn(home, 'shop', 'Fix the cart total')
  async function firstRows() {
    const app = await launch(HIDDEN)
    await expect.poll(app.tray.labels).not.toContain('Updating…')
    await app.tray.row('docs: Rewrite the install page')
    const labels = await app.tray.firstLabels()
    await app.electron.close()
    return labels
  }
  await runBaton(home, ['scan'])
  await firstRows()

  expect(await firstRows()).toContain('shop: Fix the cart total')

  expect((await runBaton(home, ['forget', shop.folder, '--yes'])).code).toBe(0)
  expect(await firstRows()).not.toContain('shop: Fix the cart total')
})

test('each active worktree has a row that copies its own prompt, and says so', async ({
  home,
  launch,
}) => {
  const api = await workOn(home, 'api', 'Add paging', 2)
  const tree = path.join(home, 'trees', 'login')
  api.raw('worktree', 'add', '-b', 'fix-login', tree)
  sessionIn(home, tree, { branch: 'fix-login' }).prompt('Mend the login').reply('Done.').flush()
  writeFiles(tree, { 'HANDOFF.md': digest({ goal: 'Mend the login', next: 'Expire the cookie' }) })
  const app = await launch(HIDDEN)

  await app.tray.click('api · fix-login: Expire the cookie')

  await expect.poll(app.clipboard).toContain('Expire the cookie')
  expect(await app.clipboard()).not.toContain('Add paging')
  await expect.poll(app.tray.icons).toContain('copied')
  await expect
    .poll(app.tray.notifications)
    .toEqual([
      { title: 'Resume prompt copied', body: expect.stringMatching(/^api · fix-login, about \d+/) },
    ])

  await app.tray.click('api · main: Add paging')

  await expect.poll(app.clipboard).toContain('Add paging')
  expect(await app.clipboard()).not.toContain('Expire the cookie')
})

test('Search… opens a closed window at the search', async ({ home, launch }) => {
  await workOn(home, 'shop', 'Fix the cart total')
  const app = await launch(HIDDEN)
  await app.tray.row(/^shop/)

  await app.tray.click('Search…')

  await expect((await app.window()).getByRole('combobox', { name: 'Search' })).toBeFocused()
})

test('the sample home is labelled, and stays apart from real data', async ({ home, launch }) => {
  await workOn(home, 'mine', 'Water the plants')
  const app = await launch({ args: ['--demo'] })
  const projects = (await app.window()).getByRole('navigation', { name: 'Projects' })

  await app.tray.row(/^billing-api/)
  await app.tray.row('Demo with sample data')
  await expect(projects).toContainText('billing-api')
  await expect(projects).not.toContainText('mine')

  await app.tray.click('Leave the demo')

  await expect.poll(() => promptRows(app)).toEqual(['mine: Water the plants'])
  await expect(projects).toContainText('mine')
  await expect(projects).not.toContainText('billing-api')
})

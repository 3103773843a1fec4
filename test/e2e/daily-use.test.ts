import type { Page } from '@playwright/test'
import { expect, test } from '../support/e2e'
import { digest, projectIn, sessionIn } from '../support/e2e/work'

const GOAL = 'Retry failed webhooks with backoff'
const NEXT_STEP = 'Wire the dead-letter queue'

async function startWork(home: string) {
  const project = await projectIn(home, 'billing')
  const session = sessionIn(home, project.folder).prompt(GOAL).reply('I will read the worker.')
  return { project, session: session.endTurn().flush() }
}

/** What a person does in the interface, be it in the window or in a browser. */
async function followAndSearch(page: Page, { session }: Awaited<ReturnType<typeof startWork>>) {
  const messages = page.getByRole('group', { name: 'Messages' })

  await test.step('an append arrives in the open conversation', async () => {
    await page.getByRole('button', { name: `billing: ${GOAL}` }).click()
    await page.getByRole('tab', { name: 'Conversation' }).click()
    await expect(messages).toContainText('I will read the worker.')
    session.prompt('How long may it wait?').reply('A minute at most.').endTurn().flush()
    await expect(messages).toContainText('A minute at most.')
  })

  await test.step('a search finds what arrives while it is open, and opens at the match', async () => {
    for (let turn = 0; turn < 200; turn++) {
      const reply = turn === 90 ? 'The jitter comes from pickQuokkaDelay.' : `Step ${turn} is done.`
      session.prompt(`Do step ${turn}`).reply(reply).endTurn()
    }
    await page.keyboard.press('ControlOrMeta+k')
    await page.getByRole('combobox', { name: 'Search' }).fill('quokka')
    await expect(page.getByText('No match for “quokka”')).toBeVisible()
    session.flush()
    const result = page.getByRole('listbox', { name: 'Results' }).getByRole('option').first()
    await expect(result.locator('mark')).toHaveText('Quokka')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('dialog')).toBeHidden()
    await expect(messages.getByText('The jitter comes from')).toBeInViewport()
  })
}

test('the app follows a session, finds a word, and copies a prompt from the tray', async ({
  home,
  launch,
}) => {
  const work = await startWork(home)
  const app = await launch()

  await followAndSearch(await app.window(), work)
  work.project.write({ 'HANDOFF.md': digest({ goal: GOAL, next: NEXT_STEP }) })
  await app.tray.click(`billing: ${NEXT_STEP}`)

  await expect.poll(app.clipboard).toContain(NEXT_STEP)
  expect(await app.clipboard()).toContain(GOAL)
  expect(await app.clipboard()).toContain('HANDOFF.md')
})

test('baton serve gives the same to a browser with the token, and nothing without', async ({
  home,
  serve,
  page,
  context,
}) => {
  const work = await startWork(home)
  const { url, origin } = await serve()

  expect((await page.goto(origin))?.status()).toBe(401)
  const call = await page.request.post(`${origin}/api/call`, { data: { name: 'projects.list' } })
  expect(call.status()).toBe(401)

  await page.goto(url)
  await expect(page).not.toHaveURL(/token/)
  await followAndSearch(page, work)
  work.project.write({ 'HANDOFF.md': digest({ goal: GOAL, next: NEXT_STEP }) })
  await page.getByRole('listbox', { name: 'Timeline' }).getByText(NEXT_STEP).click()
  await expect(page.getByRole('region', { name: 'Detail' })).toContainText(NEXT_STEP)
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await page.getByRole('button', { name: 'Copy resume prompt' }).click()

  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain(NEXT_STEP)
})

import { expect, test } from '../support/e2e'
import { openWindow, sessionIn } from '../support/e2e/window'

const HOUR_MS = 3_600_000

test.use({ timezoneId: 'UTC' })

test('a long timeline draws few rows, jumps to a day and holds still under updates', async ({
  home,
  serve,
  page,
}) => {
  const noon = Date.parse('2026-03-31T12:30:00Z')
  for (let age = 0; age < 400; age++) {
    sessionIn(home, { startAt: noon - age * HOUR_MS })
      .prompt(`Chore ${age}.`)
      .reply('Done.')
      .flush()
  }
  const window = await openWindow(
    page,
    await serve([], { env: { BATON_NOW: '2026-03-31T18:00:00Z' } }),
  )
  await expect(window.entry('Chore 0.')).toBeVisible()
  expect(await window.timeline.getByRole('option').count()).toBeLessThan(50)

  await window.button(/^Fri 20 Mar/).click()
  await expect(window.title).toHaveText('Chore 253.')
  await expect(window.selected).toBeInViewport()

  const before = await window.selected.boundingBox()
  await page.mouse.move(0, 0)
  sessionIn(home, { startAt: '2026-03-21T05:00:00Z' })
    .prompt('Arrives above')
    .reply('Done.')
    .flush()
  await expect(window.entry('Arrives above')).toBeAttached()
  expect(await window.selected.boundingBox()).toEqual(before)
  await expect(window.title).toHaveText('Chore 253.')

  await expect(async () => {
    await window.timeline.evaluate((list) => list.scrollTo(0, 0))
    await expect(window.entry('Chore 0.')).toBeInViewport({ timeout: 1000 })
  }).toPass()
})

test('a long conversation opens at a match, pages both ways and follows new messages', async ({
  home,
  serve,
  page,
}) => {
  const session = sessionIn(home, { stepMs: 1000 })
  for (let turn = 1; turn <= 500; turn++) {
    const output = turn === 250 ? `${'filler line\n'.repeat(1500)}quokka overflow` : 'ok'
    session.prompt(`Request ${turn}.`).bash(`make step-${turn}`, output).reply(`Answer ${turn}.`)
  }
  session.endTurn().flush()
  const window = await openWindow(page, await serve())
  const said = (text: string) => window.messages.getByText(text, { exact: true })
  const scrollUntil = (text: string, top: number) =>
    expect(async () => {
      await window.messages.evaluate((list, top) => list.scrollTo({ top }), top)
      await expect(said(text)).toBeAttached({ timeout: 500 })
    }).toPass()

  await window.go('quokka')
  await expect(window.messages.locator('mark')).toBeInViewport()
  await expect(said('Request 1.')).not.toBeAttached()

  await scrollUntil('Request 200.', 0)
  await scrollUntil('Answer 300.', 1e9)

  await window.messages.press('End')
  await expect(said('Answer 500.')).toBeInViewport()
  session.prompt('One more thing.').reply('Here it is.').endTurn().flush()
  await expect(said('Here it is.')).toBeInViewport()

  await window.messages.press('Home')
  await expect(said('Request 1.')).toBeInViewport()
})

test('edits show as diffs, subagents nest and compactions are marked', async ({
  home,
  serve,
  page,
}) => {
  sessionIn(home)
    .prompt('Raise the limit')
    .edit('src/limit.ts', 'const LIMIT = 1', 'const LIMIT = 2')
    .subagent({ description: 'Find the callers' }, (agent) => agent.reply('Only the wombat job.'))
    .compaction('The limit was raised.')
    .reply('Raised.')
    .flush()
  const window = await openWindow(page, await serve())

  await window.button(/Edit.*limit\.ts/).click()
  await expect(window.messages.getByRole('deletion')).toHaveText('const LIMIT = 1')
  await expect(window.messages.getByRole('insertion').locator('.hljs-keyword')).toHaveText('const')
  await window.button('Subagent Find the callers').click()
  await expect(window.messages.getByRole('group', { name: 'Subagent' })).toContainText('wombat')
  await expect(window.messages).toContainText('Context compacted automatically')

  await window.go('wombat')
  await expect(window.messages.locator('mark')).toBeInViewport()
  await window.button('Back to the session').click()
  await expect(window.messages).toContainText('Raise the limit')
})

import { mkdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import type { Page } from '@playwright/test'
import { batonJson } from '../support/baton'
import { expect, test } from '../support/e2e'
import { startAgent } from '../support/e2e/agent'
import { openWindow, windowOf } from '../support/e2e/window'
import { projectIn, sessionIn } from '../support/e2e/work'
import { hookHandoff } from '../support/notes'

const GOAL = 'Round taxes per line'
const NEXT = 'Ask finance about half cents'

const read = (...parts: string[]) => readFileSync(path.join(...parts), 'utf8')
const field = (page: Page, name: string) => page.getByRole('textbox', { name })
const previewOf = (page: Page) => page.getByRole('group', { name: 'Preview' })
const receiptOf = (page: Page) => page.getByRole('status', { name: 'Saved' })

async function workOnTaxes(home: string) {
  const project = await projectIn(home, 'shop')
  const session = sessionIn(home, project.folder).prompt(GOAL).reply('I have read the code.')
  return { project, session: session.endTurn().flush() }
}

test('a handoff offered for open work, and written in the window, is in file, index, timeline and tray', async ({
  home,
  launch,
}) => {
  const { project, session } = await workOnTaxes(home)
  session
    .todos([{ content: 'Round the totals', status: 'pending' }])
    .endTurn()
    .exit()
    .flush()
  const app = await launch()
  const window = windowOf(await app.window())
  await window.showActivity()
  const { page } = window
  const offer = page.getByRole('note', { name: 'Work is still open' })
  await expect(offer).toContainText('Write a handoff to ~/code/shop/HANDOFF.md?')
  await offer.getByRole('button').click()
  await expect(field(page, 'Goal')).toHaveValue(GOAL)
  await expect(page.getByRole('radio', { name: 'Digest' })).toBeChecked()

  await field(page, 'Next steps').fill(NEXT)
  await window.button('Add Decisions').click()
  await page.keyboard.type('Log in with password=hunter2hunter2')
  await window.tab('Details').click()
  await window.tab('Save as handoff').click()

  await expect(previewOf(page)).toContainText(NEXT)
  await expect(window.detail).toContainText('~/code/shop/HANDOFF.md')
  await expect(window.detail).toContainText('1 secret hidden')
  await window.button('Save handoff').click()

  await expect(receiptOf(page)).toBeVisible()
  expect(read(project.folder, 'HANDOFF.md')).toContain(NEXT)
  expect(read(project.folder, 'HANDOFF.md')).not.toContain('hunter2')
  expect(read(home, '.claude/handoffs/index.md')).toContain(NEXT)
  await expect(window.entry(`Next: ${NEXT}`)).toBeVisible()
  await app.tray.row(`shop: ${NEXT}`)

  await page.keyboard.press('Enter')
  await expect(window.selected).toContainText(NEXT)
})

test("another dialect's file is replaced only once agreed, and not after it changed", async ({
  home,
  serve,
  page,
}) => {
  const { project } = await workOnTaxes(home)
  const own = '# My notes\n\n## Next steps\n- Call Ana\n'
  project.write({ 'HANDOFF.md': own })
  const window = await openWindow(page, await serve())
  await window.sidebar.getByRole('button', { name: 'shop' }).click()
  await page.keyboard.press('n')
  const agreement = page.getByRole('checkbox', { name: /freeform dialect.*Replace it\?/ })
  await field(page, 'Next steps').fill(NEXT)
  await expect(previewOf(page)).toContainText(NEXT)
  await expect(window.button('Save handoff')).toBeDisabled()
  await agreement.check()

  project.write({ 'HANDOFF.md': `${own}- Call Bo\n` })

  await expect(page.getByRole('alert', { name: 'The file has changed' })).toBeVisible()
  await expect(window.button('Save handoff')).toBeHidden()
  await window.button('Go on anyway').click()
  await expect(agreement).not.toBeChecked()
  await agreement.check()
  await window.button('Save handoff').click()
  await expect(receiptOf(page)).toBeVisible()
  expect(read(project.folder, 'HANDOFF.md')).toContain(NEXT)
})

test('outside git, the user names the file', async ({ home, serve, page }) => {
  const folder = path.join(home, 'papers')
  mkdirSync(folder)
  await batonJson(home, ['add', folder])
  const window = await openWindow(page, await serve())
  await window.sidebar.getByRole('button', { name: 'papers' }).click()
  await page.keyboard.press('n')
  await field(page, 'Goal').fill(GOAL)
  await field(page, 'Next steps').fill(NEXT)
  const name = page.getByRole('combobox', { name: 'Name of the file' })

  await name.fill('Tax Notes')
  await expect(page.getByRole('alert')).toContainText('not kebab-case')
  await name.fill('sum-up-taxes')
  await expect(page.getByRole('main')).toContainText('sum-up-taxes.md')
  await window.button('Save handoff').click()

  await expect(receiptOf(page)).toBeVisible()
  expect(read(home, '.claude/handoffs/sessions/sum-up-taxes.md')).toContain(NEXT)
})

test('reconstructed Notes replace the placeholder once confirmed, which clears the recovery', async ({
  home,
  serve,
  page,
}) => {
  const project = await projectIn(home, 'shop')
  project.write({ '.claude/handoff_current.md': hookHandoff({}) })
  sessionIn(home, project.folder).prompt(GOAL).bash('npm test').exit().flush()
  const window = await openWindow(page, await serve())
  await window.button(/^Needs recovery 1/).click()
  await window.tab('Save as handoff').click()
  await expect(page.getByRole('radio', { name: 'Notes' })).toBeChecked()
  await expect(window.button('Save handoff')).toBeDisabled()

  await page.getByRole('checkbox', { name: /reconstructed/ }).check()
  await window.button('Save handoff').click()

  await expect(receiptOf(page)).toBeVisible()
  expect(read(project.folder, '.claude/handoff_current.md')).toContain(GOAL)
  await expect(window.button(/^Needs recovery/)).toHaveText('Needs recovery')
})

test('a live session shows its context, and keeps a checkpoint', async ({ home, serve, page }) => {
  const { project, session } = await workOnTaxes(home)
  session.withContext(31_000).prompt('Go on').reply('Done.').endTurn().flush()
  const agent = startAgent(home, project.folder, session, { status: 'idle' })
  try {
    const window = await openWindow(page, await serve())
    await expect(window.detail).toContainText('31,000 tokens in context')
    await window.tab('New handoff').click()
    await expect(page.getByRole('progressbar', { name: 'Context in use' })).toBeVisible()

    await window.button('Keep a checkpoint now').click()

    await window.button(/^Checkpoint on request/).click()
    await expect(page.getByRole('list', { name: 'Checkpoints' })).toContainText(GOAL)
  } finally {
    await agent.kill()
  }
})

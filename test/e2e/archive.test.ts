import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import path from 'node:path'
import { runBaton } from '../support/baton'
import { expect, test } from '../support/e2e'
import { openWindow, sessionIn } from '../support/e2e/window'
import { writeFiles } from '../support/folders'

test('a deleted session is exported, put back and forgotten', async ({ home, serve, page }) => {
  const session = sessionIn(home).prompt('Tune the cache').reply('Tuned.').endTurn().flush()
  const bytes = readFileSync(session.path)
  await runBaton(home, ['scan'])
  rmSync(session.path)
  mkdirSync(path.join(home, 'out'))
  const window = await openWindow(page, await serve())
  await expect(window.selected).toContainText('kept in the archive')
  await expect(window.messages).toContainText('Tuned.')

  await window.go('>export')
  await page.getByLabel('Folder', { exact: true }).fill('~/out')
  await page.keyboard.press('Enter')
  await expect(window.toast).toContainText('Exported 1 file')
  expect(readFileSync(path.join(home, 'out', path.basename(session.path)))).toEqual(bytes)

  const restores: string[] = []
  page.on('request', (request) => {
    if (`${request.url()} ${request.postData()}`.includes('sessions.restore'))
      restores.push(request.url())
  })
  await window.button('Put back').dblclick()
  await expect(window.selected).not.toContainText('kept in the archive')
  expect(readFileSync(session.path)).toEqual(bytes)
  expect(restores).toHaveLength(1)

  await window.button('More actions').click()
  await page.getByRole('menuitem', { name: 'Forget session' }).click()
  await expect(page.getByRole('alertdialog')).toContainText('own file remains')
  await window.button('Forget session').click()
  await expect(window.sidebar).toContainText('0 sessions')
  await expect(window.entry('Tune the cache')).toBeHidden()
  expect(existsSync(session.path)).toBe(true)
})

test('the first start says where copies go, and reaching the cap asks', async ({
  home,
  serve,
  page,
}) => {
  const session = sessionIn(home).prompt('Tune the cache').reply('Tuned.').endTurn().flush()
  const window = await openWindow(page, await serve())
  const notice = page.getByRole('note', { name: 'Baton keeps copies' })
  await expect(notice).toContainText(/~\/.*archive/)
  await window.button('Got it').click()
  await expect(notice).toBeHidden()

  await window.go('>settings')
  const cap = page.getByLabel('Size cap')
  await cap.fill('lots')
  await cap.press('Enter')
  await expect(page.getByRole('alert')).toContainText('Enter a number')
  await cap.fill('7')
  await cap.press('Escape')
  await expect(cap).toHaveValue('')
  await cap.fill('0.0001')
  await cap.press('Enter')
  await expect(window.toast).toContainText('Size cap saved')
  session.prompt('And the index').reply('Done.').endTurn().flush()

  const question = page.getByRole('alert', { name: 'The archive is full' })
  await question.getByRole('button', { name: 'Remove the cap' }).click()
  await expect(question).toBeHidden()
  await expect(cap).toHaveValue('')
  await expect(notice).toBeHidden()
})

test('Settings backs up, and imports what was deleted since', async ({ home, serve, page }) => {
  const session = sessionIn(home).prompt('Tune the cache').reply('Tuned.').endTurn().flush()
  const window = await openWindow(page, await serve())
  async function inFolder(button: string) {
    await window.button(button).click()
    await page.getByLabel('Folder', { exact: true }).fill('~/backup')
    await page.keyboard.press('Enter')
  }
  await window.go('>settings')

  await inFolder('Back up…')
  await expect(window.toast).toContainText('Backed up 1 session')
  rmSync(session.path)
  await window.button('Delete copies…').click()
  await expect(page.getByRole('alertdialog')).toContainText('dropped on the window stay')
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete copies' }).click()
  await expect(window.sidebar).toContainText('0 sessions')

  await inFolder('Import…')
  await expect(window.toast).toContainText('Imported 1 session')
  await expect(window.sidebar).toContainText('1 session')
})

test('with copies off, Versions promises nothing', async ({ home, serve, page }) => {
  sessionIn(home).prompt('Tune the cache').flush()
  writeFiles(home, { 'code/api/HANDOFF.md': '# Cache plan\n\n## Next steps\n- Tune\n' })
  await runBaton(home, ['settings', 'keepCopies', 'false'])
  const window = await openWindow(page, await serve())

  await window.entry('Cache plan').click()
  await window.tab(/^Versions/).click()

  await expect(window.detail).toContainText('is lost when it is overwritten')
})

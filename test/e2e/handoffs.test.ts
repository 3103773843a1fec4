import { chmodSync, existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from '../support/e2e'
import { openWindow, sessionIn, windowOf } from '../support/e2e/window'
import { programsFolder } from '../support/environment'
import { writeFiles } from '../support/folders'

function writeHandoff(home: string, title: string, next: string, more = '') {
  const text = `# ${title}\n\n## Goal\n\nShip the importer.\n\n## Next steps\n\n1. ${next}\n\n${more}\n`
  writeFiles(home, { 'code/api/HANDOFF.md': text })
}

test.beforeEach(({ home }) => {
  writeFiles(home, { 'code/api/src/parse.ts': 'one\ntwo\nthree\n' })
  sessionIn(home).prompt('Start the importer').reply('Started.').endTurn().flush()
})

test('a handoff overwritten twice: the first is found by search and compared with the last', async ({
  home,
  launch,
}) => {
  const failed = '## Failed approaches\n\n- Streaming through a pipe deadlocks on large files'
  writeHandoff(home, 'First plan', 'Tokenise the marmalade ledger', failed)
  const window = windowOf(await (await launch()).window())
  await window.showActivity()
  await expect(window.entry('First plan')).toBeVisible()
  writeHandoff(home, 'Second plan', 'Validate the header row')
  await expect(window.entry('Second plan')).toBeVisible()
  writeHandoff(home, 'Third plan', 'Write the release notes')
  await expect(window.entry('Third plan')).toBeVisible()

  await window.go('marmalade')

  await expect(window.title).toHaveText('First plan')
  await expect(window.selected).toContainText('Earlier version')
  await expect(window.detail.locator('mark')).toHaveText('marmalade')

  await window.tab('Versions · 3').click()
  const diff = window.detail.getByRole('figure', { name: 'Version 1 to 3' })
  await expect(diff.getByRole('deletion').filter({ hasText: 'marmalade ledger' })).toBeVisible()
  await expect(diff.getByRole('insertion')).toHaveText([
    '# Third plan',
    '1. Write the release notes',
  ])
  await expect(window.detail.getByRole('note', { name: 'Dropped' })).toContainText('deadlocks')

  await window.detail.getByRole('radio', { name: 'From version 2' }).check()
  await expect(window.detail.getByRole('deletion')).toHaveText([
    '# Second plan',
    '1. Validate the header row',
  ])
  await expect(window.detail.getByRole('note', { name: 'Dropped' })).toBeHidden()
})

test('a file reference opens in the editor at its line', async ({ home, serve, page }) => {
  test.skip(process.platform !== 'linux', 'Its editor is a shell script, and must be the only one.')
  const record = path.join(home, 'opened.txt')
  writeFiles(programsFolder(home), { code: `#!/bin/sh\necho "$@" > '${record}'\n` })
  chmodSync(path.join(programsFolder(home), 'code'), 0o755)
  writeHandoff(home, 'Importer', 'Handle quotes in `src/parse.ts:2`')
  const window = await openWindow(page, await serve())

  await window.entry('Next: Handle quotes').click()
  await window.button('src/parse.ts:2').click()

  await expect
    .poll(() => existsSync(record) && readFileSync(record, 'utf8'))
    .toBe(`--goto ${home}/code/api/src/parse.ts:2\n`)
})

test('markup in a handoff stays text, and loads nothing', async ({ home, serve, page }) => {
  const markup = 'Keep <b id="bold">this</b> ![chart](chart.png) and [that](javascript:void(0))'
  writeHandoff(home, 'Importer', markup)
  const window = await openWindow(page, await serve())

  await window.entry('Next: Keep').click()

  await expect(window.detail).toContainText('Keep <b id="bold">this</b> [image: chart] and that')
  await expect(window.detail.locator('#bold, img, a')).toHaveCount(0)
})

test('a file dropped on the app is watched from then on', async ({ home, launch }) => {
  writeFiles(home, { 'Desktop/todo.txt': '# Spring cleaning\n\n## Next steps\n\n- Sweep\n' })
  const { page, ...window } = windowOf(await (await launch()).window())
  await window.indexed()

  const devtools = await page.context().newCDPSession(page)
  const data = { items: [], files: [path.join(home, 'Desktop/todo.txt')], dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data })
  }

  await expect(window.title).toHaveText('Spring cleaning')
  writeFiles(home, { 'Desktop/todo.txt': '# Spring cleaning\n\n## Next steps\n\n- Mop\n' })
  await expect(window.entry('Next: Mop')).toBeVisible()
})

test('a folder is added by its path, then forgotten and excluded', async ({
  home,
  serve,
  page,
}) => {
  writeFiles(home, { 'papers/HANDOFF.md': '# Thesis\n\n## Next steps\n\n- Proofread\n' })
  const window = await openWindow(page, await serve())
  const folder = page.getByLabel('Folder', { exact: true })

  await window.button('Add a project folder').click()
  await folder.fill('~/paperz')
  await folder.press('Enter')
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('paperz')
  await folder.fill('~/papers')
  await folder.press('Enter')
  await expect(window.title).toHaveText('Thesis')

  await window.go('>forget project')
  await window.button('Forget project').click()
  await expect(window.title).toHaveText('Start the importer')
  await window.go('>settings')
  await expect(page.getByRole('list', { name: 'Excluded projects' })).toContainText('~/papers')
})

test('a file dropped on a browser is read as a handoff, and a binary one is refused by name', async ({
  serve,
  page,
}) => {
  const window = await openWindow(page, await serve())
  async function drop(name: string, text: string) {
    const dataTransfer = await page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer()
        transfer.items.add(new File([text], name))
        return transfer
      },
      [name, text],
    )
    await page.dispatchEvent('body', 'drop', { dataTransfer })
  }

  await drop('notes.md', '# From a colleague\n\n## Next steps\n\n- Rotate the keys\n')
  await expect(window.title).toHaveText('From a colleague')
  await expect(window.detail).toContainText('Rotate the keys')

  await drop('photo.png', '\u0089PNG\r\n\u001a\n\0\0\0\rIHDR\0\0\0\u0001\0\0\0\u0001')
  await expect(window.toast).toContainText(/photo\.png.*binary/)
})

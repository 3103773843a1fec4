import path from 'node:path'
import { batonJson } from '../support/baton'
import { expect, test } from '../support/e2e'
import { openWindow, windowOf } from '../support/e2e/window'
import { projectIn } from '../support/e2e/work'
import { writeFiles } from '../support/folders'

const PLAIN = 'export function delayFor(attempt: number) {\n  return 2 ** attempt\n}\n'
const WITH_JITTER = `const withJitter = (ms: number) => ms * Math.random()\n\n${PLAIN.replace('2 ** attempt', 'withJitter(2 ** attempt)')}`
const WORKER = Array.from(
  { length: 12 },
  (_, index) => `export const step${index} = ${index}\n`,
).join('')
const HANDOFF = `# Reliable webhooks

## Done
- Added \`withJitter\` to \`src/backoff.ts\`
- Agreed the retry limit with the payments team

## Next steps
- Wire the queue in \`src/worker.ts\`
`
const ROW = 'api: Wire the queue in src/worker.ts'

async function handedOff(home: string) {
  const project = await projectIn(home, 'api')
  await project.commit({ 'src/backoff.ts': PLAIN, 'src/worker.ts': WORKER })
  const jitter = await project.commit({ 'src/backoff.ts': WITH_JITTER }, 'Add jitter')
  await project.commit({ 'HANDOFF.md': HANDOFF }, 'Hand off')
  await batonJson(home, ['add', project.folder])
  return { project, jitter }
}

test('a reverted commit shows in window and tray, and a checkout takes that back', async ({
  home,
  launch,
}) => {
  const { project, jitter } = await handedOff(home)
  const app = await launch()
  const window = windowOf(await app.window())
  await window.showActivity()
  await window.entry('Reliable webhooks').click()
  await window.tab('Against HEAD').click()
  await expect(window.detail.getByRole('status', { name: 'Current' })).toBeVisible()
  await expect(window.entry('Reliable webhooks')).toContainText('Current')
  await app.tray.row(ROW)

  project.raw('branch', 'before-revert')
  project.raw('revert', '--no-edit', jitter)

  const problems = window.detail.getByRole('list', { name: 'No longer as written' })
  await expect(problems).toContainText('Broken')
  await expect(problems).toContainText(project.raw('rev-parse', '--short=7', 'HEAD'))
  await expect(problems).toContainText('Counts as not done')
  await expect(problems.getByRole('figure').locator('del').first()).toContainText('withJitter')
  await expect(window.detail.getByRole('list', { name: 'Commits since' })).toContainText(
    'Revert "Add jitter"',
  )
  await expect(window.entry('Reliable webhooks')).toContainText('Drifted')
  await app.tray.row(`${ROW} (drifted)`)
  await window.type('webhooks')
  await expect(window.palette.getByRole('option').first()).toContainText('Drifted')
  await window.page.keyboard.press('Escape')

  project.raw('checkout', 'before-revert')

  await expect(problems).toBeHidden()
  await expect(window.entry('Reliable webhooks')).not.toContainText('Drifted')
  await app.tray.row(ROW)
})

test('the diff puts cited files first, follows renames and folds what is large or binary', async ({
  home,
  serve,
  page,
}) => {
  const { project } = await handedOff(home)
  await project.commit({
    'src/worker.ts': null,
    'src/jobs/worker.ts': WORKER,
    'a-logo.png': 'PNG\0\0\0',
    'a-table.csv': Array.from({ length: 5000 }, (_, index) => `row,${index}\n`).join(''),
  })
  project.write({ 'src/backoff.ts': WITH_JITTER.replace('2 **', '3 **') })
  const window = await openWindow(page, await serve())
  await window.entry('Reliable webhooks').click()

  await page.keyboard.press('d')

  await expect(window.tab('Diff · 4 files')).toHaveAttribute('aria-selected', 'true')
  const files = window.detail.getByRole('tabpanel').getByRole('button')
  await expect(files).toHaveText([
    /backoff\.ts.*uncommitted/,
    /jobs\/worker\.ts.*renamed from src\/worker\.ts/,
    /a-logo\.png.*binary/,
    /a-table\.csv.*large/,
  ])
  await expect(files.last()).toHaveAttribute('aria-expanded', 'false')
  const change = window.detail.getByRole('figure', { name: 'Changes to src/backoff.ts' })
  await expect(change.locator('ins .hljs-keyword')).toHaveText('return')
  const topOf = async (tag: string) => (await change.locator(tag).boundingBox())!.y
  expect(await topOf('ins')).toBeGreaterThan(await topOf('del'))

  await window.detail.getByRole('radio', { name: 'Unified' }).press('ArrowRight')

  await expect.poll(async () => (await topOf('ins')) - (await topOf('del'))).toBe(0)
})

test('a plain folder is explained, and what can be checked still is', async ({
  home,
  serve,
  page,
}) => {
  writeFiles(home, { 'notes/HANDOFF.md': HANDOFF, 'notes/src/backoff.ts': WITH_JITTER })
  await batonJson(home, ['add', path.join(home, 'notes')])
  const window = await openWindow(page, await serve())

  await window.tab('Against HEAD').click()
  await expect(window.detail).toContainText('is not in a git repository')
  await expect(window.detail.getByRole('list', { name: 'Still true' })).toContainText('withJitter')

  await window.tab('Diff').click()
  await expect(window.detail).toContainText('No commit to compare with')
})

test('older entries are shown apart, and a replaced version is not called current', async ({
  home,
  serve,
  page,
}) => {
  const project = await projectIn(home, 'api')
  const entry = (day: string, file: string) =>
    `## 2026-01-${day}\n\nThe work is in \`${file}\`.\n\n`
  await project.commit({ 'src/backoff.ts': PLAIN, 'src/worker.ts': WORKER })
  await project.commit({ 'HANDOFF.md': `# Queue\n\n${entry('02', 'src/worker.ts')}` })
  await project.commit({
    'HANDOFF.md': `# Retries\n\n${entry('05', 'src/backoff.ts')}${entry('02', 'src/worker.ts')}`,
  })
  await batonJson(home, ['add', project.folder])
  const window = await openWindow(page, await serve())

  await window.entry('Earlier version').click()
  await expect(window.detail.getByRole('button', { name: 'Still holds' })).toBeVisible()

  await project.commit({ 'src/worker.ts': null })
  await window.entry('Drifted').click()
  await window.tab('Against HEAD').click()
  await expect(window.detail.getByRole('list', { name: 'Older entries' })).toContainText('Broken')
  await expect(window.detail.getByRole('list', { name: 'Still true' })).toContainText('backoff.ts')
})

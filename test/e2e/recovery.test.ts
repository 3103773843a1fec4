import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, renameSync } from 'node:fs'
import path from 'node:path'
import type { Page } from '@playwright/test'
import { UNUSED_PID, writeRegistryEntry } from '../../electron/core/demo/registry-writer'
import { expect, test } from '../support/e2e'
import { seenInEarlierBoot, startAgent } from '../support/e2e/agent'
import { openWindow, windowOf } from '../support/e2e/window'
import { projectIn, sessionIn } from '../support/e2e/work'
import { allowPrograms } from '../support/environment'
import { installStandInAgent, installStandInTerminal } from '../support/stand-ins'

const GOAL = 'Retry failed webhooks with backoff'
const RULE = "Don't touch the migrations folder."

/** A session in the middle of `npm test`, with one edit on disk and one that never ran. */
async function atWork(home: string, name = 'billing') {
  const project = await projectIn(home, name)
  await project.commit({ 'retry.ts': 'const limit = 6\n', 'worker.ts': 'const delay = 1\n' })
  project.write({ 'worker.ts': 'const delay = 2\n' })
  const session = sessionIn(home, project.folder)
    .prompt(GOAL)
    .edit(project.path('worker.ts'), 'const delay = 1', 'const delay = 2')
    .reply('The delay is in.')
    .endTurn()
    .prompt(`Now lower the limit. ${RULE}`)
    .tool('Edit', {
      file_path: project.path('retry.ts'),
      old_string: 'limit = 6',
      new_string: 'limit = 5',
    })
    .bash('npm test')
    .flush()
  return { project, session }
}

async function killedAtWork(home: string, name?: string) {
  const work = await atWork(home, name)
  const { sessionId } = work.session
  const cwd = work.project.folder
  writeRegistryEntry(path.join(home, '.claude'), {
    pid: UNUSED_PID + 2 * cwd.length,
    sessionId,
    cwd,
    status: 'busy',
  })
  return work
}

/** On Windows a browser ends each line that it copies in CRLF. */
const clipboardOf = (page: Page) => () =>
  page.evaluate(async () => (await navigator.clipboard.readText()).replaceAll('\r\n', '\n'))
const promptOf = (page: Page) => page.getByRole('textbox', { name: 'Resume prompt' })

test('a live process is killed: the tray changes, and one click copies its prompt', async ({
  home,
  launch,
}) => {
  const { project, session } = await atWork(home)
  const agent = startAgent(home, project.folder, session)
  try {
    const app = await launch({ args: ['--hidden'] })
    await app.tray.row(/^billing: Now lower the limit.*\(working\)$/)
    expect(await app.tray.labels()).not.toContain('Needs recovery')
    expect(await app.tray.icons()).not.toContain('attention')

    await agent.kill()

    await app.tray.row(/^Recover billing: killed during npm test/)
    expect((await app.tray.icons()).at(-1)).toBe('attention')

    await app.tray.click(/^Recover billing/)

    await expect.poll(app.clipboard).toContain(GOAL)
    const window = windowOf(await app.window())
    await expect(window.tab('Recover')).toHaveAttribute('aria-selected', 'true')
    await expect(promptOf(window.page)).toHaveValue(await app.clipboard())
    for (const fact of [RULE, '`npm test` was running', 'worker.ts (uncommitted)'])
      expect(await app.clipboard()).toContain(fact)
    expect(await app.tray.notifications()).toEqual([
      { title: 'A session needs recovery', body: `billing: killed during npm test · ${GOAL}` },
    ])

    await window.button('Dismiss').click()

    await expect.poll(app.tray.labels).not.toContain('Needs recovery')
    await expect.poll(async () => (await app.tray.icons()).at(-1)).toBe('normal')
  } finally {
    await agent.kill()
  }
})

test('a real xterm resumes the session in an awkward folder, with its note', async ({
  home,
  launch,
}) => {
  test.skip(process.platform !== 'linux', 'It needs xterm.')
  const { project, session } = await killedAtWork(home, `it's a "bill" $(touch oops)`)
  allowPrograms(home, 'xterm')
  const starts = installStandInAgent(home)
  const app = await launch()
  const window = windowOf(await app.window())
  await app.tray.row(/^Recover it's/)
  expect(await app.tray.notifications(), 'history is not announced').toEqual([])
  await window.button(/^Needs recovery/).click()

  await window.button('Resume in terminal').click()

  await expect.poll(starts).toMatchObject([
    {
      cwd: project.folder,
      args: [
        '--resume',
        session.sessionId,
        '--',
        expect.stringContaining('`npm test` was running'),
      ],
    },
  ])
  const files = readdirSync(home, { recursive: true, encoding: 'utf8' })
  expect(files.filter((file) => path.basename(file) === 'oops')).toEqual([])
})

test('typed text survives ticking and a restart, and is what gets copied', async ({
  home,
  serve,
  page,
}) => {
  await killedAtWork(home)
  const first = await serve()
  await openWindow(page, first)
  const prompt = promptOf(page)
  const rule = page.getByRole('checkbox', { name: `"${RULE}"`, exact: true })
  await page.keyboard.press('!')
  await expect(prompt).toHaveValue(/migrations folder/)

  await prompt.press('ControlOrMeta+End')
  await prompt.pressSequentially('\nAsk me first.')
  await rule.press('Space')

  await expect(prompt).not.toHaveValue(/migrations folder/)
  await expect(prompt).toHaveValue(/Ask me first\.$/)

  await first.stop()
  const window = await openWindow(page, await serve())
  await page.keyboard.press('!')
  await expect(rule).not.toBeChecked()
  await prompt.press('ControlOrMeta+End')
  await prompt.pressSequentially(' Really.')
  await page.keyboard.press('ControlOrMeta+Enter')

  await expect.poll(clipboardOf(page)).toMatch(/Ask me first\. Really\.$/)
  expect(await clipboardOf(page)()).not.toContain(RULE)

  await window.button('Reset').click()
  await expect(prompt).not.toHaveValue(/Ask me first/)
  await window.button('Undo').click()
  await expect(prompt).toHaveValue(/Ask me first/)

  await page.getByRole('listitem').filter({ has: rule }).getByRole('button').last().click()
  await expect(window.messages.getByText(RULE)).toBeInViewport()
})

test('a moved folder is found again, a lost edit is copied, and dismissing can be undone', async ({
  home,
  serve,
  page,
}) => {
  const { project } = await killedAtWork(home)
  const moved = path.join(home, 'moved')
  renameSync(project.folder, moved)
  const window = await openWindow(page, await serve())
  await window.button(/^Needs recovery/).click()

  await window.tab('Save as handoff').click()
  await window.button('Choose a folder').click()
  await page.getByLabel('Folder', { exact: true }).fill('~/moved')
  await page.keyboard.press('Enter')
  await expect(window.detail).toContainText('~/moved/HANDOFF.md')

  await window.tab('Recover').click()
  await expect(promptOf(page)).toBeVisible()
  await expect(window.button('Open in editor')).toBeHidden()
  await window.button('Say where it is now').click()
  await page.getByLabel('Folder', { exact: true }).fill('~/moved')
  await page.keyboard.press('Enter')

  await expect(window.button(/worker\.ts/)).toContainText('On disk, uncommitted')
  await expect(window.button(/retry\.ts/)).toContainText('Never applied')
  await expect(window.button('New session in terminal')).toBeVisible()

  await window.button('Copy patch').click()
  await expect(window.toast).toContainText('ready for git apply')
  execFileSync('git', ['apply'], {
    cwd: moved,
    env: project.environment,
    input: await clipboardOf(page)(),
  })
  expect(readFileSync(path.join(moved, 'retry.ts'), 'utf8')).toBe('const limit = 5\n')

  await page.keyboard.press('x')
  await expect(window.button(/^Needs recovery/)).toHaveText('Needs recovery')
  await window.button('Undo').click()
  await expect(window.button(/^Needs recovery/)).toHaveText('Needs recovery 1')
  await expect(promptOf(page)).toBeVisible()
})

test('a long path leaves the verdict whole, and a toast covers nothing', async ({
  home,
  serve,
  page,
}) => {
  const { project, session } = await killedAtWork(home)
  // With its folder, it stays under the 260 characters that Git for Windows takes.
  const file = `${'a-rather-long-folder/'.repeat(5)}${'and-a-long-name-'.repeat(4)}.ts`
  project.write({ [file]: 'export {}\n' })
  session.write(file, 'export {}\n').bash('npm test').flush()
  await page.setViewportSize({ width: 1500, height: 800 })
  const window = await openWindow(page, await serve())
  await window.button(/^Needs recovery/).click()

  const verdict = window.button(/and-a-long-name/).getByText('On disk, uncommitted')
  await expect(verdict).toBeInViewport({ ratio: 1 })

  await window.button('Copy patch').click()
  await expect(window.toast).toContainText('Patch copied')
  const toast = (await window.toast.getByText('Patch copied').boundingBox())!
  const pane = (await window.detail.boundingBox())!
  expect(toast.y).toBeGreaterThanOrEqual(pane.y + pane.height)
})

test('a live session has the composer too, and no way to resume it', async ({
  home,
  serve,
  page,
}) => {
  const { project, session } = await atWork(home)
  const agent = startAgent(home, project.folder, session, { status: 'waiting' })
  try {
    const window = await openWindow(page, await serve())
    await expect(window.sidebar.getByRole('button', { name: 'billing' })).toContainText('waiting')
    await expect(window.selected).toContainText('Waiting for you')

    await page.keyboard.press('r')

    await expect(promptOf(page)).toHaveValue(/is still running/)
    await expect(window.button('Open in editor')).toBeVisible()
    await expect(window.button(/in terminal|resume command/)).toHaveCount(0)
  } finally {
    await agent.kill()
  }
})

test('after a reboot, one notification and a checklist lead to "Reopen all"', async ({
  home,
  launch,
}) => {
  test.skip(process.platform !== 'linux', 'It needs xterm to be the terminal.')
  const names = ['api', 'docs', 'shop']
  const agents = []
  for (const name of names) {
    const { folder } = await projectIn(home, name)
    const session = sessionIn(home, folder).prompt(`Tidy ${name}`).reply('Done.').endTurn().flush()
    agents.push(startAgent(home, folder, session, { status: 'idle' }))
  }
  try {
    await seenInEarlierBoot(home)
  } finally {
    await Promise.all(agents.map((agent) => agent.kill()))
  }
  installStandInTerminal(home)
  const starts = installStandInAgent(home)
  const app = await launch({ args: ['--hidden'] })

  await expect
    .poll(app.tray.notifications)
    .toMatchObject([{ title: '3 sessions ended with the restart' }])
  await app.tray.click('Reopen 3 sessions from before the restart…')

  const window = windowOf(await app.window())
  await window.button('Dismiss all').click()
  await expect(window.page.getByText('Nothing left to reopen')).toBeVisible()
  await window.button('Undo').click()

  await window.page.getByRole('checkbox', { name: 'Tidy docs' }).uncheck()
  await window.button('Reopen 2').click()
  const reopened = () =>
    starts()
      .map(({ cwd }) => path.basename(cwd))
      .sort()
  await expect.poll(reopened).toEqual(['api', 'shop'])

  await window.page.getByRole('checkbox', { name: 'Tidy docs' }).check()
  await window.button('Reopen all').click()

  await expect.poll(reopened).toEqual(names)
  await expect.poll(async () => (await app.tray.labels()).join()).not.toContain('restart')

  // This desktop has no service for notifications.
  await window.go('>settings')
  await expect(window.page.getByText('The system did not show the last one')).toBeVisible()
})

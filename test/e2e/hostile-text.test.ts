import { mkdirSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import type { Page } from '@playwright/test'
import { batonJson, runBaton } from '../support/baton'
import { expect, test } from '../support/e2e'
import { startAgent } from '../support/e2e/agent'
import { windowOf } from '../support/e2e/window'
import { digest, projectIn, sessionIn } from '../support/e2e/work'
import { egregoreTeam, handoffFiles, PEOPLE } from '../support/team/remotes'

const ESCAPES = '\x1b]0;title\x07\x1b[2J\x9b31m'
/** Git takes this as a branch. Windows allows less in a file's name. */
const NAME = process.platform === 'win32' ? 'R&D\u202egnp' : '<i>R&D\u202egnp'
const FOLDER = process.platform === 'win32' ? NAME : `${NAME}\x1b[2J\nx`
const LINE = `<i>Q&A</i>${ESCAPES}\u202eeno <img src=x onerror=alert(1)>`
const TEXT = `${LINE}\n[go](javascript:alert(1)) ![dot](https://127.0.0.1/dot.png) &#x202e;owt

<script>alert(1)</script>`

/** Controls other than tab and newline, and the marks that reorder text. */
const ACTIVE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/u

async function fillHome(home: string) {
  const project = await projectIn(home, FOLDER)
  project.raw('checkout', '-qb', NAME)
  project.write({ [`${NAME}.ts`]: `// ${LINE}\n` })
  const session = sessionIn(home, project.folder, { branch: NAME })
    .prompt(`See ${TEXT}`)
    .title(`${LINE}\nQuit`)
    .reply(TEXT)
    .write(`${NAME}.ts`, `// ${LINE}\n`)
    .bash(`echo ${LINE}`, TEXT, { exitCode: 1 })
    .bash(LINE)
    .flush()
  const next = `${LINE} in \`${NAME}.ts\``
  project.write({ 'HANDOFF.md': digest({ goal: TEXT, next }, { hoursAgo: 2 }) })

  const base = path.join(home, 'team')
  mkdirSync(base)
  const { checkOut } = egregoreTeam(base)
  const date = new Date().toISOString().slice(0, 10)
  const ana = checkOut(PEOPLE.ana, path.join(base, 'ana'))
  ana.memory.push(handoffFiles([{ date, topic: LINE, body: TEXT }]), LINE)
  const { core } = checkOut(PEOPLE.bo, home)
  sessionIn(home, core.folder, { hoursAgo: 5 }).prompt('hi').reply('Hello!').endTurn().flush()
  return { project, session, workspace: core.folder }
}

/** The markup is there to be read, and nothing has come of it. */
async function expectOnlyText(page: Page, within = page.locator('main')) {
  await expect(within).toContainText('<i>Q&A</i>')
  await expect(page.locator('.loading, [aria-busy=true]')).toHaveCount(0)
  await expect(page.locator('main, nav, dialog').locator('i, img, script')).toHaveCount(0)
  await expect(page.locator('a[href]:not([href^="https:"], [href=""])')).toHaveCount(0)
  const lines = (await page.locator('body').innerText()).split('\n')
  expect.soft(lines.filter((line) => ACTIVE.test(line))).toEqual([])
}

test('hostile text stays text wherever Baton shows it', async ({ home, launch, page }) => {
  const { project, session, workspace } = await fillHome(home)
  const agent = startAgent(home, project.folder, session)
  const app = await launch()
  const window = windowOf(await app.window())
  await app.tray.row(/R&D.*<img.*\(working/).finally(agent.kill)

  await test.step('tray', async () => {
    await app.tray.row(/^Recover .*R&D/)
    await app.tray.row(/^For me: <i>Q&A/)
    await app.tray.click(/^(<i>)?R&D.*: .*<img/)
    const labels = await app.tray.rawLabels()
    expect(labels.filter((label) => ACTIVE.test(label) || label.includes('\n'))).toEqual([])
    expect(labels.filter((label) => label.replaceAll('&&', '').includes('&'))).toEqual([])
  })

  await test.step('notifications', async () => {
    const titles = async () => (await app.tray.notifications()).map(({ title }) => title).sort()
    await expect
      .poll(titles)
      .toEqual(['A handoff for you', 'A session needs recovery', 'Resume prompt copied'])
    for (const { body } of await app.tray.notifications()) {
      expect(body).toMatch(/R&D|Q&A/)
      expect(body).not.toMatch(/[<>\n]/)
      expect(body).not.toMatch(ACTIVE)
    }
  })

  await test.step('window', async () => {
    async function visit(...tabs: RegExp[]) {
      for (const tab of tabs) {
        await window.tab(tab).click()
        await expectOnlyText(window.page, window.detail)
      }
    }
    await expectOnlyText(window.page)
    await window.showActivity()
    await window.entry('Next:').filter({ hasText: 'R&D' }).click()
    await visit(/^Handoff/, /Against HEAD/, /Diff/, /Source/, /Resume prompt/)
    await window.button(/^Needs recovery/).click()
    await visit(/Recover/, /Save as handoff/, /Details/, /Conversation/)
    await window.messages.getByRole('button', { name: /echo/ }).click()
    await expectOnlyText(window.page)
    await window.button(/^For me/).click()
    await expectOnlyText(window.page, window.detail)
    await window.type('onerror')
    await expectOnlyText(window.page, window.palette)
  })

  const [{ id }] = await batonJson(home, ['team', 'inbox'], { cwd: workspace })
  const exported = path.join(home, 'exported')
  await test.step('terminal', async () => {
    const here = [
      ['status'],
      ['projects'],
      ['sessions'],
      ['handoffs'],
      ['search', 'onerror'],
      ['recover'],
    ]
    const handoff = [['show', 'HANDOFF.md'], ['validate', 'HANDOFF.md', '--all'], ['resume']]
    const team = [
      ['team', 'inbox'],
      ['team', 'show', id, '--html', exported],
    ]
    for (const args of [...here, ...handoff, ['show', session.sessionId, '--full'], ...team]) {
      const cwd = args[0] === 'team' ? workspace : project.folder
      const { stdout, stderr } = await runBaton(home, args, { cwd })
      expect.soft(stdout, `${args.join(' ')}: ${stderr}`).toContain('Q&A')
      expect.soft(stdout + stderr, args.join(' ')).not.toMatch(ACTIVE)
    }
  })

  await test.step('exported page', async () => {
    await page.setContent(readFileSync(path.join(exported, readdirSync(exported)[0]), 'utf8'))
    await expectOnlyText(page)
    expect(await page.title()).toContain('<i>Q&A</i>')
    expect(await page.title()).not.toMatch(ACTIVE)
  })
})

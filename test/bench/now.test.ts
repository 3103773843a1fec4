import path from 'node:path'
import { onTestFinished, test } from 'vitest'
import { launchChromium } from '../../scripts/tools/chromium'
import { HOUR_MS } from '../../shared/time'
import { agentHome } from '../support/agents'
import { runBaton, startServe } from '../support/baton'
import { writeFiles } from '../support/folders'
import { tempRepo } from '../support/repo'
import { alternate, report, timeMs } from './support/measure'

const PROJECTS = 100
const SESSIONS_EACH = 5
const TURNS = 20

/** Every project is hot, and has uncommitted work. One in ten needs recovery. */
async function busyHome() {
  const { home, session, leaveKilled } = agentHome()
  for (let number = 0; number < PROJECTS; number++) {
    const folder = path.join(home, `project-${number}`)
    await (await tempRepo(folder)).commit({ 'README.md': 'Start' })
    writeFiles(folder, { 'draft.ts': '' })
    for (let age = 0; age < SESSIONS_EACH; age++) {
      const startAt = Date.now() - (2 + number + age * 40) * HOUR_MS
      const writer = session(folder, { startAt, branch: 'main' })
      for (let turn = 0; turn < TURNS; turn++) {
        writer.prompt(`Make step ${turn} of the import in project ${number} safe to repeat`)
        writer.bash('npm test', 'passed\n'.repeat(2000)).reply('It is safe now.').endTurn()
      }
      if (age === 0 && number % 10 === 0) leaveKilled(writer.prompt('go on').bash('npm test'))
      else writer.exit().flush()
    }
  }
  return home
}

test('Now on 100 projects, beside the timeline', async () => {
  const home = await busyHome()
  await runBaton(home, ['scan'])
  const firstMs = await timeMs(() => runBaton(home, ['projects']))
  console.log(`Reading all ${PROJECTS} tasks for the first time took ${Math.round(firstMs)} ms`)
  const server = await startServe(home)
  onTestFinished(async () => void (await server.stop()))
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } })
  await page.goto(server.url)
  await page.getByText('Up to date').waitFor()

  /** From the start of a reload, which stays on its screen, until that has its rows. */
  async function fillMs(screen: string, row: string, lastToCome: string) {
    await page.getByRole('navigation').getByRole('button', { name: screen, exact: true }).click()
    await page.locator(lastToCome).first().waitFor()
    await page.reload({ waitUntil: 'commit' })
    const filled = await page.waitForFunction(
      (selector) => document.querySelector(selector) && performance.now(),
      row,
    )
    await page.locator(lastToCome).first().waitFor()
    return Number(await filled.jsonValue())
  }

  const { now, timeline } = await alternate(
    {
      now: () => fillMs('Now', '.now-row', '.now-row:last-child:has-text("1 uncommitted")'),
      timeline: () => fillMs('All activity', '.timeline .entry', '.detail-pane h1'),
    },
    5,
  )
  report('Filling Now from 100 projects ÷ the timeline', now, timeline, 'ms', 1.5)
})

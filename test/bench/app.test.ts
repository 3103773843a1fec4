// Linux only: it reads /proc.
import { cpSync, readdirSync } from 'node:fs'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { onTestFinished, test } from 'vitest'
import { writeRegistryEntry } from '../../electron/core/demo/registry-writer'
import { readSmallFile } from '../../electron/core/system/files'
import { CHROMIUM_FLAGS } from '../../scripts/tools/chromium'
import { IS_ROOT } from '../../scripts/tools/programs'
import { openCore } from '../support/core'
import { startDesktop } from '../support/e2e/desktop'
import prepareApp from '../support/e2e/prepare'
import { environmentFor } from '../support/environment'
import { startProcess } from '../support/processes'
import { scannedHome } from './support/corpus'
import { median, report, timeMs } from './support/measure'

const PROJECT = 'benchmark-project'
/** V8 tidies its heap once, about half a minute after the start. */
const SETTLE_MS = 45_000
const IDLE_MS = 60_000

const procFile = (pid: number | string, name: string) => readSmallFile(`/proc/${pid}/${name}`) ?? ''
const threadsOf = (pid: number) => readdirSync(`/proc/${pid}/task`)

function processTree(pid: number): number[] {
  const parentOf = (other: string) => Number(/^PPid:\s+(\d+)/m.exec(procFile(other, 'status'))?.[1])
  const children = readdirSync('/proc').filter(
    (other) => /^\d+$/.test(other) && parentOf(other) === pid,
  )
  return [pid, ...children.map(Number).flatMap(processTree)]
}

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0)

const pssMegabytes = (root: number) =>
  sum(
    processTree(root).map((pid) =>
      Number(/^Pss:\s+(\d+)/m.exec(procFile(pid, 'smaps_rollup'))?.[1] ?? 0),
    ),
  ) / 1024

/** From the scheduler's own count, which is finer than clock ticks. */
const cpuMs = (root: number) =>
  sum(
    processTree(root).flatMap((pid) =>
      threadsOf(pid).map((thread) => parseInt(procFile(pid, `task/${thread}/schedstat`)) || 0),
    ),
  ) / 1e6

/** Two sessions whose processes are there and write nothing. */
function startLiveSessions(home: string) {
  const { session, places } = openCore(home)
  for (let count = 0; count < 2; count++) {
    const cwd = path.join(home, PROJECT)
    const { sessionId } = session({ cwd }).prompt('hello').reply('hi').endTurn().flush()
    const agent = startProcess('/bin/sleep', ['3600'])
    onTestFinished(async () => void (await agent.stop()))
    const pid = agent.child.pid!
    const procStart = procFile(pid, 'stat').split(' ')[21]
    writeRegistryEntry(places.claudeDir, { pid, procStart, sessionId, cwd, status: 'idle' })
  }
}

test('the tray app, beside an empty one', async () => {
  const home = await scannedHome()
  startLiveSessions(home)
  await scannedHome()
  onTestFinished(await prepareApp())
  const appDir = process.env.BATON_TEST_APP!
  cpSync(
    path.join(import.meta.dirname, 'support/app-probe.mjs'),
    path.join(appDir, 'observed-main.mjs'),
  )
  const desktop = await startDesktop(home)
  onTestFinished(desktop.stop)

  async function launch(flag: string) {
    const args = [appDir, ...CHROMIUM_FLAGS, ...(IS_ROOT ? ['--no-sandbox'] : []), flag]
    const env = environmentFor(home, { ...desktop.env, PROBE_TEXT: PROJECT })
    const startMs = performance.now()
    const app = startProcess(process.env.BATON_TEST_ELECTRON!, args, { env })
    async function until(milestone: string) {
      while (!app.output.stdout.includes(milestone)) {
        if (app.child.exitCode !== null) throw new Error(app.output.stderr)
        await setTimeout(2)
      }
    }
    await until('menu filled')
    const menuMs = performance.now() - startMs
    await until('and current')
    return { ...app, until, menuMs, currentMs: performance.now() - startMs }
  }

  async function startUp(flag: string) {
    const app = await launch(flag)
    await setTimeout(3000)
    const windowMs = await timeMs(() => app.child.stdin.write('\n') && app.until('window filled'))
    await app.stop()
    return { menuMs: app.menuMs, currentMs: app.currentMs, windowMs }
  }

  async function atRest(flag: string, idleMs: number) {
    const app = await launch(flag)
    await setTimeout(SETTLE_MS)
    const before = cpuMs(app.child.pid!)
    await setTimeout(idleMs)
    const rest = { cpuMs: cpuMs(app.child.pid!) - before, megabytes: pssMegabytes(app.child.pid!) }
    await app.stop()
    return rest
  }

  const runs = []
  for (let round = 0; round < 7; round++)
    runs.push({ empty: await startUp('--empty'), baton: await startUp('--hidden') })
  const of = (app: 'empty' | 'baton', measure: 'menuMs' | 'currentMs' | 'windowMs') =>
    median(runs.map((run) => run[app][measure]))
  report(
    'Launch to a filled tray menu ÷ empty app',
    of('baton', 'menuMs'),
    of('empty', 'menuMs'),
    'ms',
    1.5,
  )
  console.log(
    `The service has confirmed those rows after ${Math.round(of('baton', 'currentMs'))} ms`,
  )
  report(
    'Tray click to a filled window ÷ empty app',
    of('baton', 'windowMs'),
    of('empty', 'windowMs'),
    'ms',
    1.5,
  )

  const [empty, baton] = [await atRest('--empty', 0), await atRest('--hidden', IDLE_MS)]
  report('Memory (PSS), window closed ÷ empty app', baton.megabytes, empty.megabytes, 'MB', 1.6)
  report(
    'Idle CPU over a minute, two live sessions',
    (100 * baton.cpuMs) / IDLE_MS,
    1,
    '% of a core',
    0.1,
  )
})

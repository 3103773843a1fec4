import { cpSync } from 'node:fs'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { onTestFinished } from 'vitest'
import { writeRegistryEntry } from '../../../electron/core/demo/registry-writer'
import { CHROMIUM_FLAGS } from '../../../scripts/tools/chromium'
import { IS_ROOT } from '../../../scripts/tools/programs'
import { openCore } from '../../support/core'
import { startDesktop } from '../../support/e2e/desktop'
import prepareApp from '../../support/e2e/prepare'
import { environmentFor } from '../../support/environment'
import { startProcess } from '../../support/processes'
import { scannedHome } from './corpus'
import { procFile } from './processes'

const PROJECT = 'benchmark-project'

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

/** Gives a way to launch Baton (`--hidden`) or the empty app (`--empty`), on the scanned home. */
export async function prepareLaunches() {
  const home = await scannedHome()
  startLiveSessions(home)
  await scannedHome()
  onTestFinished(await prepareApp())
  const appDir = process.env.BATON_TEST_APP!
  cpSync(path.join(import.meta.dirname, 'app-probe.mjs'), path.join(appDir, 'observed-main.mjs'))
  const desktop = await startDesktop(home)
  onTestFinished(desktop.stop)

  return async function launch(flag: '--empty' | '--hidden') {
    const args = [appDir, ...CHROMIUM_FLAGS, ...(IS_ROOT ? ['--no-sandbox'] : []), flag]
    const env = environmentFor(home, { ...desktop.env, PROBE_TEXT: PROJECT })
    const startMs = performance.now()
    const app = startProcess(process.env.BATON_TEST_ELECTRON!, args, { env })
    onTestFinished(async () => void (await app.stop('SIGKILL')))
    async function until(milestone: string) {
      while (!app.output.stdout.includes(milestone)) {
        if (app.child.exitCode !== null) throw new Error(app.output.stderr)
        await setTimeout(2)
      }
    }
    /** Resolves when the probe has seen the result. */
    async function act(step: 'menu' | 'click' | 'close') {
      app.output.stdout = ''
      app.child.stdin.write(`${step}\n`)
      await until(`${step} done`)
    }
    await until('menu filled')
    const menuMs = performance.now() - startMs
    await until('and current')
    return {
      pid: app.child.pid!,
      stop: app.stop,
      act,
      menuMs,
      currentMs: performance.now() - startMs,
    }
  }
}

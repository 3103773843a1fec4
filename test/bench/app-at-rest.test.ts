// It takes eleven minutes, nearly all of them asleep. Another Electron at the same time would share its memory.
import { setTimeout } from 'node:timers/promises'
import { test } from 'vitest'
import { MINUTE_MS } from '../../shared/time'
import { prepareLaunches } from './support/app'
import { report } from './support/measure'
import { cpuMs, pssMegabytes } from './support/processes'

/** V8 tidies its heap once, about half a minute after the start. */
const SETTLE_MS = 45_000

test('the tray app after its window closed, beside an empty app', async () => {
  const launch = await prepareLaunches()
  async function usedOnce(flag: '--empty' | '--hidden') {
    const app = await launch(flag)
    await app.act('click')
    await setTimeout(3000)
    await app.act('close')
    return app
  }

  const empty = await usedOnce('--empty')
  await setTimeout(SETTLE_MS)
  const floor = pssMegabytes(empty.pid)
  await empty.stop()

  const { pid } = await usedOnce('--hidden')
  // By then the hidden window is gone, and the look at drift is not yet due.
  await setTimeout(3 * MINUTE_MS)
  const before = cpuMs(pid)
  await setTimeout(MINUTE_MS)
  const share = (100 * (cpuMs(pid) - before)) / MINUTE_MS
  report('Idle CPU over a minute, two live sessions', share, 1, '% of a core', 0.1)
  await setTimeout(6 * MINUTE_MS)
  report('Memory (PSS) ten minutes after closing ÷ empty app', pssMegabytes(pid), floor, 'MB', 1.6)
})

import { test } from 'vitest'
import { BATON } from '../../scripts/tools/programs'
import { MINUTE_MS } from '../../shared/time'
import { agentHome } from '../support/agents'

import { environmentFor } from '../support/environment'
import { median, report, usageOf } from './support/measure'

/** Half of the sessions are cut off, and each of those is checked for a fork that went on. */
async function listingCpuMs(count: number) {
  const { home, session, openCore } = agentHome()
  for (let at = 0; at < count; at++) {
    const startAt = Date.now() - (120 + at) * MINUTE_MS
    const writer = session(undefined, { startAt }).prompt(`Task number ${at}`)
    if (at % 2 === 0) writer.bash('npm test').flush()
    else writer.reply('Done.').flush()
  }
  const core = openCore()
  await core.call('settings.update', { keepCopies: false })
  await core.scan()
  await core.close()
  const list = () => usageOf([BATON, 'sessions'], environmentFor(home)).cpuMs
  return median([list(), list(), list()])
}

test('listing many sessions', async () => {
  const [few, many] = [await listingCpuMs(1000), await listingCpuMs(8000)]
  report('`baton sessions` with 8,000 ÷ with 1,000', many, few, 'ms of CPU', 8)
})

import { statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { batonJson } from '../support/baton'
import { openCore } from '../support/core'
import { setCopies } from './support/corpus'
import { writeTurn } from './support/make-corpus'
import { alternate, report, timeMs } from './support/measure'
import { createWords } from './support/words'

/** Times the calls that the window makes, each time on a core that has just been opened. */
function opening(home: string, open: (core: ReturnType<typeof openCore>) => Promise<void>) {
  return async () => {
    const core = openCore(home)
    await core.call('settings.get', {})
    const ms = await timeMs(() => open(core))
    await core.close()
    return ms
  }
}

async function sessionOf(megabytes: number) {
  const { home, session: start } = openCore()
  const [session, words] = [start(), createWords(2)]
  do writeTurn(session, words)
  while (statSync(session.flush().path).size < megabytes * 1e6)
  setCopies(home, false)
  await batonJson(home, ['scan'])
  const id = session.sessionId
  return opening(home, async ({ call }) => {
    await call('sessions.get', { id })
    expect((await call('sessions.conversation', { id, position: 'end' })).items).toHaveLength(60)
  })
}

async function timelineOf(count: number) {
  const { home, session } = openCore()
  const hourMs = 3_600_000
  for (let at = 0; at < count; at++) {
    session({ cwd: `/gone/project-${at % 20}`, startAt: Date.now() - (at + 1) * hourMs })
      .prompt('hello')
      .reply('hi')
      .endTurn()
      .exit()
      .flush()
  }
  setCopies(home, false)
  await batonJson(home, ['scan'])
  const bounds = Array.from({ length: 36 }, (_, day) =>
    new Date(Date.now() - (35 - day) * 24 * hourMs).toISOString(),
  )
  return opening(home, async ({ call }) => {
    expect((await call('timeline.page', {})).entries).toHaveLength(100)
    await call('timeline.activity', { bounds })
  })
}

test('opening a long session', async () => {
  const { long, short } = await alternate(
    { long: await sessionOf(500), short: await sessionOf(5) },
    15,
  )
  report('Opening a 500 MB session ÷ a 5 MB one', long, short, 'ms', 2)
})

test('opening a long timeline', async () => {
  const { long, short } = await alternate(
    { long: await timelineOf(20_000), short: await timelineOf(200) },
    15,
  )
  report('A timeline of 20,000 entries ÷ one of 200', long, short, 'ms', 2)
})

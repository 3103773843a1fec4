import { randomBytes } from 'node:crypto'
import { appendFileSync, mkdirSync, statSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { BATON } from '../../scripts/tools/programs'
import { batonJson, startBaton } from '../support/baton'
import { eventually, openCore } from '../support/core'
import { environmentFor } from '../support/environment'
import { startProcess } from '../support/processes'
import { fullOrSample } from '../support/sample'
import { needsPosix } from '../support/systems'

/** Longer than any string. The sample is still larger than the heap that it is read in. */
const HUGE_BYTES = fullOrSample(540e6, 120e6)
/** Each has three folders. */
const WATCHED_SESSIONS = fullOrSample(667, 100)

test('a huge transcript is read in bounded memory, while others stay usable', async () => {
  const core = openCore()
  const small = core
    .session({ cwd: path.join(core.home, 'other') })
    .prompt('pebble')
    .flush()
  const huge = core.session().prompt('first').flush()
  const snapshot = `${JSON.stringify({ type: 'file-history-snapshot', snapshot: 'x'.repeat(100_000) })}\n`
  const block = Buffer.from(snapshot.repeat(100))
  while (statSync(huge.path).size < HUGE_BYTES) appendFileSync(huge.path, block)
  huge.prompt('boulder').flush()
  await core.call('settings.update', { keepCopies: false })

  const scan = startBaton(core.home, ['scan'], {
    env: { NODE_OPTIONS: '--max-old-space-size=100' },
  })
  const meanwhile = await batonJson(core.home, ['show', small.sessionId])

  expect(meanwhile).toMatchObject({ title: 'pebble' })
  expect(await scan.finished).toMatchObject({ code: 0 })
  expect(await core.found('boulder')).toEqual([huge.sessionId])
})

test('a 13 MB result and a 2 MB image hide no prompt, and base64 is not indexed', async () => {
  const core = openCore()
  const data = `Qq7marker/${randomBytes(1_500_000).toString('base64')}`
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data } }
  const session = core
    .session()
    .prompt('before')
    .bash('cat log', `${'line of output\n'.repeat(870_000)}walnut`)
  session.record({ type: 'user', message: { role: 'user', content: [image] } })
  session.bash('base64 logo.png', data).prompt('afterwards').flush()
  await core.scan()

  for (const query of ['before', 'afterwards', 'walnut'])
    expect(await core.found(query)).toEqual([session.sessionId])
  expect(await core.found('Qq7marker')).toEqual([])
  const page = await core.call('sessions.conversation', { id: session.sessionId })
  expect(JSON.stringify(page).length).toBeLessThan(30_000)
})

test('more folders are watched than the limit of 256 open files', async () => {
  needsPosix('ulimit')
  const core = openCore()
  for (let count = 0; count < WATCHED_SESSIONS; count++) {
    const session = core
      .session({ cwd: `/gone/project-${count}` })
      .prompt('hello')
      .flush()
    mkdirSync(path.join(session.path.replace(/\.jsonl$/, ''), 'subagents'), { recursive: true })
  }
  const limited = ['-c', 'ulimit -n 256 && exec "$@"', 'sh', process.execPath, BATON, 'serve']
  const server = startProcess('/bin/sh', limited, {
    cwd: core.home,
    env: environmentFor(core.home),
  })
  onTestFinished(async () => void (await server.stop()))
  await server.firstLine()
  await eventually(async () =>
    expect(await core.call('mirror.status', {})).toMatchObject({ sessions: WATCHED_SESSIONS }),
  )

  const latest = core.session().prompt('newcomer').flush()

  await eventually(async () => expect(await core.found('newcomer')).toEqual([latest.sessionId]))
  expect(await core.call('mirror.warnings', {})).toEqual([])
})

import { readdirSync, statSync } from 'node:fs'
import path from 'node:path'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { openMirror } from '../../electron/core/db/open'
import { readSmallFile } from '../../electron/core/system/files'
import { findOnPath } from '../../scripts/tools/programs'
import { startBaton } from '../support/baton'
import { eventually, openCore } from '../support/core'
import { homeOn, mainCorpus, scannedHome, setCopies } from './support/corpus'
import { median, percentile, report, timeMs, wallMsOf } from './support/measure'

const TYPED = [
  'the error in the test file',
  'const return value',
  'foo-bar.ts:12',
  'marzipan error',
  'code type',
]
const keystrokes = TYPED.map((query) => [...query].map((_, at) => query.slice(0, at + 1)))

/**
 * The median of five for each query. Each run of queries follows a change of the mirror, so that
 * only a keystroke can use what the one before it found.
 */
async function timesOf(core: ReturnType<typeof openCore>, runs: string[][]) {
  const writer = openMirror(core.places.mirrorPath)
  const rounds: number[][] = []
  while (rounds.length < 5) {
    const times = []
    for (const queries of runs) {
      writer.exec(`PRAGMA user_version = ${writer.formatVersion()}`)
      for (const query of queries) times.push(await timeMs(() => core.search(query)))
    }
    rounds.push(times)
  }
  writer.close()
  return rounds[0].map((_, at) => median(rounds.map((times) => times[at])))
}

test('queries, beside ripgrep', async () => {
  const { queries, transcripts, isLarge } = await mainCorpus()
  const core = openCore(await scannedHome())
  const needles = queries.filter(({ expectedSessionId }) => expectedSessionId !== null)
  const common = queries.filter(({ kind }) => kind === 'common').map(({ query }) => [query])
  const ripgrep = findOnPath('rg')
  if (!ripgrep) throw new Error('This benchmark needs ripgrep on the PATH.')

  let firsts = 0
  for (const { query, expectedSessionId } of needles)
    firsts += Number((await core.found(query))[0] === expectedSessionId)
  console.log(
    `${firsts === needles.length ? 'met   ' : 'MISSED'} Needles ranked first: ${firsts} of ${needles.length}`,
  )
  const greps = []
  // ripgrep sees the JSON, so it gets plain words. Real sessions have only pasted lines to give them.
  const whole = needles.map(({ query }) => query).filter((query) => /^[a-z]+$/.test(query))
  const words = needles.flatMap(({ query }) => query.match(/[a-z]{8,}/) ?? [])
  for (const query of (whole.length > 0 ? whole : words).slice(0, 5)) {
    greps.push(await wallMsOf(ripgrep, ['-l', '-i', '-F', '--', query, transcripts]))
  }
  const grepMs = median(greps)
  const needleTimes = await timesOf(
    core,
    needles.map(({ query }) => [query]),
  )
  report(
    'Needle p95 ÷ rg p50',
    percentile(needleTimes, 0.95),
    grepMs,
    'ms',
    isLarge ? 1 / 150 : 1 / 40,
  )
  report(
    'Slowest common query ÷ rg p50',
    Math.max(...(await timesOf(core, common))),
    grepMs,
    'ms',
    1 / 20,
  )
  report(
    'Keystroke p95 ÷ rg p50',
    percentile(await timesOf(core, keystrokes), 0.95),
    grepMs,
    'ms',
    isLarge ? 1 / 50 : 1 / 10,
  )
})

test('while the first index runs', async () => {
  const home = homeOn(await mainCorpus())
  setCopies(home, false)
  const core = openCore(home)
  async function typeOnce() {
    const times = []
    for (const query of keystrokes.flat())
      times.push(await setTimeout(20).then(() => timeMs(() => core.search(query))))
    return times
  }
  const scan = startBaton(home, ['scan'])
  await eventually(async () => expect(await core.found('the')).not.toEqual([]))

  const busy = []
  while (scan.child.exitCode === null) busy.push(...(await typeOnce()))
  const idle = [...(await typeOnce()), ...(await typeOnce())]

  report(
    'Search p95 while indexing ÷ idle',
    percentile(busy, 0.95),
    percentile(idle, 0.95),
    'ms',
    3,
  )
})

test('from an append to a search that finds it', async () => {
  const core = openCore(await scannedHome())
  const session = core.session().prompt('hello').flush()
  core.watch()
  await eventually(async () => expect((await core.call('mirror.status', {})).hasScanned).toBe(true))
  await setTimeout(3000)

  // A kept home holds what earlier runs appended.
  const run = Date.now()
  const times = []
  for (let count = 0; count < 100; count++) {
    const word = `appended${run}x${count}x`
    times.push(
      await timeMs(async () => {
        session.reply(word).flush()
        while ((await core.found(word)).length === 0) await setImmediate()
      }),
    )
    await setTimeout(50)
  }
  report('Append to searchable, p95', percentile(times, 0.95), 1, 'ms', 25)

  const watched = readdirSync('/proc/self/fdinfo')
    .flatMap((name) => [
      ...(readSmallFile(`/proc/self/fdinfo/${name}`) ?? '').matchAll(/^inotify .* ino:(\w+)/gm),
    ])
    .map(([, inode]) => parseInt(inode, 16))
  const { transcripts } = await mainCorpus()
  const entries = readdirSync(transcripts, { recursive: true, encoding: 'utf8' }).map((name) =>
    statSync(path.join(transcripts, name)),
  )
  const inodes = new Set(entries.map(({ ino }) => ino))
  const watches = watched.filter((inode) => inodes.has(inode)).length
  expect(watches).toBeGreaterThan(0)
  const folders = entries.filter((entry) => entry.isDirectory()).length
  report('inotify watches on transcripts ÷ their folders', watches, folders, 'watches', 1)
  const { projects } = await core.call('mirror.status', {})
  console.log(`${watched.length - watches} more for handoffs and git in ${projects} projects`)
})

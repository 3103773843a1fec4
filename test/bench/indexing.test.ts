import { spawnSync } from 'node:child_process'
import { readdirSync, statSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { BATON, findOnPath } from '../../scripts/tools/programs'
import { batonJson } from '../support/baton'
import { openCore } from '../support/core'
import { environmentFor } from '../support/environment'
import { tempFolder } from '../support/folders'
import {
  type Corpus,
  homeOn,
  mainCorpus,
  ownCorpus,
  scannedHome,
  setCopies,
  unscannedHome,
} from './support/corpus'
import { alternate, median, report, timeMs, usageOf } from './support/measure'

const PARSE_FLOOR = path.join(import.meta.dirname, 'support/parse-floor.mjs')

/** A first scan with copies off, then a second with them on, beside the parse floor. */
async function firstScans(corpus: Corpus, newHome: () => string | Promise<string>) {
  const runs = []
  // At 5 GB one round takes minutes, and noise has time to even out within it.
  for (let round = 0; round < (corpus.isLarge ? 1 : 3); round++) {
    const home = await newHome()
    const env = environmentFor(home)
    const floor = usageOf([PARSE_FLOOR, corpus.transcripts], env)
    setCopies(home, false)
    const index = usageOf([BATON, 'scan'], env)
    setCopies(home, true)
    const archive = usageOf([BATON, 'scan'], env)
    const { mirrorPath, archiveBytes, sessions } = await batonJson(home, ['scan'])
    expect(sessions).toBeGreaterThan(0)
    runs.push({ floor, index, archive, mirrorBytes: statSync(mirrorPath).size, archiveBytes })
  }
  return (pick: (run: (typeof runs)[number]) => number) => median(runs.map(pick))
}

/** Null where deja-vu is not installed. It runs offline, in a home of its own, and follows no links. */
function dejaVuCpuMs(corpus: Corpus) {
  const deja = findOnPath('deja')
  if (!deja) return null
  const env = environmentFor(tempFolder(), {
    DEJA_CLAUDE_ROOT: corpus.transcripts,
    DEJA_OFFLINE: '1',
    DEJA_EMBED: 'off',
  })
  const { stdout } = spawnSync('/bin/sh', ['-c', '"$0" index >/dev/null && times', deja], {
    env,
    encoding: 'utf8',
  })
  const children = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].slice(2)
  expect(children, 'deja index failed').toHaveLength(2)
  const found = spawnSync(deja, ['search', '--json', '--limit', '1', '--', 'error'], {
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  })
  expect(JSON.parse(found.stdout).hits, 'deja indexed nothing').toHaveLength(1)
  return children.reduce(
    (sum, [, minutes, seconds]) => sum + (Number(minutes) * 60 + Number(seconds)) * 1000,
    0,
  )
}

test('the first index and archive', async () => {
  const corpus = await mainCorpus()
  const of = await firstScans(corpus, unscannedHome)
  const [indexMs, floorMs] = [of((run) => run.index.cpuMs), of((run) => run.floor.cpuMs)]
  const megabytes = corpus.bytes / 1e6
  console.log(
    `${Math.round(megabytes)} MB in ${corpus.files.length} files, indexed in ${(of((run) => run.index.wallMs) / 1000).toFixed(1)} s`,
  )
  report('Index CPU ÷ parse floor', indexMs, floorMs, 'ms', 7)
  report('Mirror ÷ transcripts', of((run) => run.mirrorBytes) / 1e6, megabytes, 'MB', 0.23)
  report(
    'Indexing RSS ÷ parse floor',
    of((run) => run.index.megabytes),
    of((run) => run.floor.megabytes),
    'MB',
    2.5,
  )
  report(
    'Archive CPU ÷ parse floor',
    of((run) => run.archive.cpuMs),
    floorMs,
    'ms',
    6,
  )
  report('Archive ÷ transcripts', of((run) => run.archiveBytes) / 1e6, megabytes, 'MB', 1 / 3)
  const dejaMs = dejaVuCpuMs(corpus)
  if (dejaMs === null) console.log('not run: deja-vu is not on the PATH')
  else report("Index CPU ÷ deja-vu's", indexMs, dejaMs, 'ms', 0.25)

  if (process.env.BATON_BENCH_CORPUS)
    return console.log('not run: ten times the data needs two corpora of one kind')
  const small = await ownCorpus(Number(process.env.BATON_BENCH_MB ?? 500) / 10)
  const tenth = await firstScans(small, () => homeOn(small))
  report(
    'Ten times the data: index time',
    of((run) => run.index.wallMs),
    tenth((run) => run.index.wallMs),
    'ms',
    15,
  )
  report(
    'Ten times the data: RSS',
    of((run) => run.index.megabytes),
    tenth((run) => run.index.megabytes),
    'MB',
    1.25,
  )
})

test('a restart with nothing changed', async () => {
  const { transcripts } = await mainCorpus()
  const home = await scannedHome()
  const { restart, floor } = await alternate(
    {
      floor: () =>
        timeMs(() =>
          readdirSync(transcripts, { recursive: true, encoding: 'utf8' }).map((name) =>
            statSync(path.join(transcripts, name)),
          ),
        ),
      async restart() {
        const core = openCore(home)
        const ms = await timeMs(() => core.call('mirror.refresh', {}))
        await core.close()
        return ms
      },
    },
    9,
  )
  report('Restart ÷ listing and stat of all files', restart, floor, 'ms', 2)
})

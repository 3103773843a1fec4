/*
 * How often search finds a real session from a half-remembered query. The sessions are those of
 * `../shared/data/search/corpus.tsv`, and BATON_SEARCH_CLONES is a folder of their repositories, each
 * named OWNER+NAME. The queries beside this file are model-labelled. The blind ones tuned nothing.
 *
 * With `--keep DIR`, the sessions stay in `DIR/real-sessions`, which `--corpus` takes.
 */
import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { openCore } from '../support/core'
import { sharedPath } from '../support/shared-data'
import { homeOn, setCopies } from './support/corpus'
import { COMMON } from './support/make-corpus'

const NOW_MS = Date.parse('2026-12-25T12:00Z')

function readTable(file: string) {
  const [columns, ...rows] = readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'))
  return rows.map((cells) => Object.fromEntries(columns.map((column, at) => [column, cells[at]])))
}

const SETS = {
  given: readTable(sharedPath('data/search/queries.tsv')),
  tuning: readTable(path.join(import.meta.dirname, 'half-remembered-tuning.tsv')),
  blind: readTable(path.join(import.meta.dirname, 'half-remembered-blind.tsv')),
}

/** A pasted line that only one session has stands for a planted query. */
function writeCorpus(home: string) {
  for (const { repo, commit, path: file, id } of readTable(sharedPath('data/search/corpus.tsv'))) {
    const clone = path.join(process.env.BATON_SEARCH_CLONES!, repo.replace('/', '+'))
    const folder = path.join(home, '.claude/projects', `-${repo.replace('/', '-')}`)
    mkdirSync(folder, { recursive: true })
    writeFileSync(
      path.join(folder, `${id}.jsonl`),
      execFileSync('git', ['-C', clone, 'show', `${commit}:${file}`], { maxBuffer: 2 ** 28 }),
    )
  }
  const queries = [
    ...COMMON.map((query) => ({ kind: 'common', query, expectedSessionId: null })),
    ...Object.values(SETS)
      .flat()
      .filter(({ kind, right }) => kind === 'pasted' && !right.includes('|'))
      .map(({ query, right }) => ({ kind: 'needle', query, expectedSessionId: right })),
  ]
  writeFileSync(path.join(home, 'queries.json'), JSON.stringify({ queries }))
}

test('half-remembered queries on real sessions', async () => {
  const corpus = path.join(process.env.BATON_BENCH_DIR!, 'real-sessions')
  writeCorpus(corpus)
  const home = homeOn({ transcripts: path.join(corpus, '.claude/projects') })
  setCopies(home, false)
  const core = openCore(home, () => NOW_MS)
  await core.scan()

  for (const [name, queries] of Object.entries(SETS)) {
    let [first, firstFive] = [0, 0]
    for (const { query, right, snippet } of queries) {
      const hits = await core.search(query, 5)
      const rank = hits.findIndex(({ id }) => right.split('|').includes(id))
      first += Number(rank === 0)
      firstFive += Number(rank >= 0)
      expect.soft(hits, query).not.toEqual([])
      if (snippet !== '-') expect.soft(hits[0]?.snippet.toLowerCase()).toContain(snippet)
    }
    const isMet = first >= 0.8 * queries.length && firstFive >= 0.93 * queries.length
    console.log(
      `${isMet ? 'met   ' : 'MISSED'} Of ${queries.length} ${name} queries: ${first} first, ${firstFive} in the first five (target 80%, 93%)`,
    )
  }
})

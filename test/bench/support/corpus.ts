import * as fs from 'node:fs'
import path from 'node:path'
import { placesUnder } from '../../../electron/core/system/places'
import { batonJson } from '../../support/baton'
import { tempFolder, writeFiles } from '../../support/folders'
import { makeCorpus, type PlantedQuery } from './make-corpus'

const inWorkspace = (name: string) => path.join(process.env.BATON_BENCH_DIR!, name)

export type Corpus = Awaited<ReturnType<typeof describeCorpus>>

async function describeCorpus(home: string) {
  const transcripts = path.join(home, '.claude/projects')
  const files = fs
    .readdirSync(transcripts, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => path.join(transcripts, name))
  const bytes = files.reduce((sum, file) => sum + fs.statSync(file).size, 0)
  const queries: PlantedQuery[] = JSON.parse(
    fs.readFileSync(path.join(home, 'queries.json'), 'utf8'),
  ).queries
  return { home, transcripts, files, bytes, queries, isLarge: bytes > 2e9 }
}

export async function ownCorpus(megabytes: number) {
  const home = inWorkspace(`corpus-${megabytes}`)
  // That file is written last.
  if (!fs.existsSync(path.join(home, 'queries.json'))) {
    fs.rmSync(home, { recursive: true, force: true })
    await makeCorpus(home, megabytes)
  }
  return describeCorpus(home)
}

/** The one given with `--corpus`, else Baton's own at the size asked for. */
export function mainCorpus() {
  const given = process.env.BATON_BENCH_CORPUS
  return given
    ? describeCorpus(path.resolve(given))
    : ownCorpus(Number(process.env.BATON_BENCH_MB ?? 500))
}

/** A home that reads the corpus through links, so that the corpus itself is never written to. */
export function homeOn(corpus: Pick<Corpus, 'transcripts'>, home = tempFolder()) {
  const projects = path.join(home, '.claude/projects')
  fs.mkdirSync(projects, { recursive: true })
  for (const name of fs.readdirSync(corpus.transcripts)) {
    fs.symlinkSync(path.join(corpus.transcripts, name), path.join(projects, name))
  }
  return home
}

export function setCopies(home: string, keepCopies: boolean) {
  const settings = JSON.stringify({ keepCopies, hasSeenArchiveNotice: true })
  writeFiles(placesUnder(home).archiveDir, { 'settings.json': settings })
}

const sharedHomeOn = (corpus: Corpus) => inWorkspace(`home-on-${path.basename(corpus.home)}`)

/** The home that `scannedHome` gives, made anew. A scan that is measured in it need not be repeated. */
export async function unscannedHome() {
  const corpus = await mainCorpus()
  const home = sharedHomeOn(corpus)
  fs.rmSync(home, { recursive: true, force: true })
  setCopies(homeOn(corpus, home), true)
  return home
}

/** A home on the main corpus, with mirror and archive complete. It holds what earlier tests added. */
export async function scannedHome() {
  const kept = sharedHomeOn(await mainCorpus())
  const home = fs.existsSync(kept) ? kept : await unscannedHome()
  await batonJson(home, ['scan'])
  return home
}

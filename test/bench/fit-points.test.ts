/**
 * Fits `freeform/points.json` to the labelled handoffs, and says how well points that were fitted
 * to four fifths of the repositories read the other fifth. docs/contributing.md says how to run it.
 */
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test, vi } from 'vitest'
import { choose } from '../../electron/core/dialects/freeform/choose'
import { parseHandoff } from '../../electron/core/ingest/handoffs/read-file'
import { type FieldLabels, isRight, judgeFields } from '../support/field-labels'
import * as short from '../support/short-handoffs'
import { type Choice, fitPoints, isWon } from './support/fit'
import { cloneOf, openSample, readSamples, type Sample } from './support/samples'

vi.mock('../../electron/core/dialects/freeform/choose', { spy: true })

const POINTS_FILE = new URL('../../electron/core/dialects/freeform/points.json', import.meta.url)
const FOLDS = 5
/** An empty field that is merely acceptable teaches less than the best answer does. */
const CREDIT_FOR_EMPTY = 0.2
const MAX_REFITS = 8

const TEXT_OF = {
  branch: (word) => word.name,
  commit: (word) => word.name,
  date: (time) => time.writtenAt,
  goal: (text) => text,
  nextStep: (lead) => lead.step.text,
}

/** Reads a file, and gives the choices that the reader made. With git it makes some twice. */
async function choicesIn(
  file: string,
  bytes: Buffer,
  labels: Partial<FieldLabels>,
  judge = isRight,
) {
  vi.mocked(choose).mockClear()
  const reading = await parseHandoff(file, bytes)
  if (reading.kind === 'refused') throw new Error(`${file}: ${reading.reason}`)
  const choices = vi.mocked(choose).mock.calls.flatMap(([field, found]) => {
    const answers = labels[field]
    if (!answers) return []
    const candidates = found.map(({ value, clues }) => {
      const text = value === null ? null : TEXT_OF[field](value)
      const worth = text === null && answers[0] !== null ? CREDIT_FOR_EMPTY : 1
      return { clues, credit: judge(field, text, answers) ? worth : 0 }
    })
    return { field, weight: 1, candidates }
  })
  return { content: reading.content, choices }
}

/** A folder that is no clone holds just the file, which is then read without git. */
async function fileOf(sample: Sample) {
  const plainFile = path.join(cloneOf(sample), path.posix.basename(sample.repository), sample.file)
  if (existsSync(plainFile)) return plainFile
  const { repo } = await openSample(sample)
  repo.raw('update-ref', 'refs/heads/main', sample.commit)
  repo.raw('checkout', '--quiet', 'HEAD', '--', sample.file)
  return repo.path(sample.file)
}

async function shortChoices() {
  const cases = [
    ...short.GOALS.map(([text, goal]) => ({ text, goal: [goal] })),
    ...short.NEXT_STEPS.map(([text, [first = null]]) => ({ text, nextStep: [first] })),
    ...short.DATES.map(([text, day]) => ({ text, date: [day] })),
    ...short.BRANCHES_AND_COMMITS.map(([text, ...one]) => ({
      text,
      branch: [one[0]],
      commit: [one[1]],
    })),
  ]
  const isExact = (field: string, value: string | null, answers: (string | null)[]) =>
    field === 'date' ? isRight(field, value, answers) : answers.includes(value)
  const all = []
  for (const { text, ...labels } of cases) {
    const bytes = Buffer.from(short.titled(text))
    all.push(...(await choicesIn(short.SHORT_HANDOFF_PATH, bytes, labels, isExact)).choices)
  }
  return all
}

/** A short case that is lost weighs double in the next fit, until all are won. */
function fitToAll(real: Choice[], settled: Choice[]) {
  for (let refits = 0; ; refits++) {
    const points = fitPoints([...real, ...settled])
    const lost = settled.filter((choice) => !isWon(choice, points))
    if (lost.length === 0 || refits === MAX_REFITS) return { points, lost: lost.length }
    for (const choice of lost) choice.weight *= 2
  }
}

test('points for the fields of freeform handoffs', async () => {
  const files = []
  for (const sample of readSamples('fit-samples.jsonl')) {
    const file = await fileOf(sample)
    const fold = createHash('sha1').update(sample.repository).digest()[0] % FOLDS
    files.push({ ...sample, fold, ...(await choicesIn(file, readFileSync(file), sample.labels)) })
  }
  const settled = await shortChoices()

  const fitted = {}
  const results = {}
  for (const field of Object.keys(TEXT_OF)) {
    const own = (choices) => choices.filter((choice) => choice.field === field)
    const choicesOf = (some) => some.flatMap(({ choices }) => own(choices))
    const { points, lost } = fitToAll(choicesOf(files), own(settled))
    const without = Array.from({ length: FOLDS }, (_, fold) =>
      fitPoints([...choicesOf(files.filter((one) => one.fold !== fold)), ...own(settled)]),
    )
    const right = files.filter(({ choices, fold, content, labels }) => {
      const last = own(choices).at(-1)
      // A field that the file labels needs no choice.
      return last
        ? isWon(last, without[fold])
        : judgeFields(content, labels).some((one) => one.field === field && one.verdict === 'right')
    })
    fitted[field] = points
    results[field] = { right: right.length, of: files.length, shortCasesLost: lost }
  }
  console.table(results)
  writeFileSync(POINTS_FILE, `${JSON.stringify(fitted, null, 2)}\n`)

  expect(Object.values(results).map(({ shortCasesLost }) => shortCasesLost)).toEqual([
    0, 0, 0, 0, 0,
  ])
})

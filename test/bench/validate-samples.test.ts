/**
 * Validates public handoffs in their own repositories: at the commit that added each, where it was
 * true, then with named files deleted, with named symbols renamed, and 50 commits later.
 * docs/measurements.md says how to run it.
 */
import { writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { expect, test } from 'vitest'
import { readHandoffFile } from '../../electron/core/ingest/handoffs/read-file'
import { countVerdicts } from '../../electron/core/validate/summary'
import { type Report, validateHandoff } from '../../electron/core/validate/validate'
import { isProblem } from '../../shared/format/validation'
import { judgeFields } from '../support/field-labels'
import { subjectAt } from '../support/validation'
import { applyDrift, chooseDrift } from './support/drift'
import { openSample, readSamples, type Sample } from './support/samples'

const VERDICTS_FILE = path.join(tmpdir(), 'baton-sample-verdicts.json')

async function measure(sample: Sample) {
  const { repo, checkOut, commitAll, findLater } = await openSample(sample)
  checkOut(sample.commit)
  const file = repo.path(sample.file)
  const { content } = await readHandoffFile(file)
  const subject = { ...subjectAt(file, repo.folder), content, modifiedAtMs: null }
  const atFirst = await validateHandoff(subject, repo)

  const chosen = chooseDrift(repo, sample.file)
  const drifts = []
  for (const kind of ['file', 'symbol']) {
    const some = chosen.filter((drift) => drift.kind === kind)
    if (some.length === 0) continue
    some.forEach((drift, serial) => applyDrift(repo, drift, serial))
    commitAll()
    const { claims } = await validateHandoff(subject, repo)
    for (const { name } of some) {
      const naming = claims.filter(({ text }) => text.includes(name))
      // An alarm about some other name in the same item does not count.
      const isNoticed = naming.some((claim) => isProblem(claim) && claim.evidence.includes(name))
      drifts.push({ kind, name, isNoticed, ...(!isNoticed && { naming }) })
    }
    checkOut(sample.commit)
  }

  const laterCommit = findLater()
  if (laterCommit) checkOut(laterCommit)
  const later = laterCommit ? await validateHandoff(subject, repo) : null
  const fields = judgeFields(content, sample.labels)
  return { ...sample, content, atFirst, drifts, later, fields }
}

const percent = (part: number, whole: number) => Number(((part / whole) * 100).toFixed(1))

function totalsOf(reports: Report[]) {
  const counts = countVerdicts(reports.flatMap(({ claims }) => claims))
  const checked = counts.holds + counts.changed + counts.broken
  return { handoffs: reports.length, ...counts, brokenPercent: percent(counts.broken, checked) }
}

function shareOf<Case>(cases: Case[], isRight: (one: Case) => boolean) {
  const right = cases.filter(isRight).length
  return { right, of: cases.length, percent: percent(right, cases.length) }
}

test('false alarms, missed drift and fields in real repositories', async () => {
  const samples = readSamples(process.env.BATON_SAMPLES ?? 'validate-samples.jsonl')
  const results = []
  for (const sample of samples) results.push(await measure(sample))

  const atFirst = totalsOf(results.map((result) => result.atFirst))
  const later = totalsOf(results.flatMap((result) => result.later ?? []))
  const drifts = results.flatMap((result) => result.drifts)
  const noticed = (kind?: string) =>
    shareOf(
      drifts.filter((drift) => drift.kind === (kind ?? drift.kind)),
      ({ isNoticed }) => isNoticed,
    )
  const fields = shareOf(
    results.flatMap((result) => result.fields),
    ({ verdict }) => verdict === 'right',
  )
  console.table({ atFirst, later })
  console.table({ deleted: noticed('file'), renamed: noticed('symbol'), both: noticed(), fields })
  writeFileSync(VERDICTS_FILE, JSON.stringify(results, null, 2))
  console.log(`Every verdict is in ${VERDICTS_FILE}`)

  expect(atFirst.handoffs).toBeGreaterThanOrEqual(10)
  expect(atFirst.brokenPercent).toBeLessThanOrEqual(1)
  expect(noticed().percent).toBeGreaterThanOrEqual(92)
  expect(fields.percent).toBeGreaterThanOrEqual(92)
})

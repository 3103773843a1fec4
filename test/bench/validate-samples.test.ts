/**
 * Validates public handoffs in their own repositories: at the commit that added each, where it was
 * true, then with named files deleted, with named symbols renamed, and 50 commits later.
 * docs/measurements.md says how to run it.
 */
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { expect, test } from 'vitest'
import { readHandoffFile } from '../../electron/core/ingest/handoffs/read-file'
import { countVerdicts } from '../../electron/core/validate/summary'
import { type Report, validateHandoff } from '../../electron/core/validate/validate'
import { isProblem } from '../../shared/format/validation'
import { type FieldLabels, judgeFields } from '../support/field-labels'
import { tempFolder } from '../support/folders'
import { tempRepo } from '../support/repo'
import { subjectAt } from '../support/validation'
import { applyDrift, chooseDrift } from './support/drift'

const LATER = 50
const VERDICTS_FILE = path.join(tmpdir(), 'baton-sample-verdicts.json')

interface Sample {
  repository: string
  file: string
  /** The commit that added this version. */
  commit: string
  labels?: FieldLabels
}

const linesOf = (clone: string, ...args: string[]) =>
  execFileSync('git', ['-C', clone, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 })
    .split('\n')
    .filter(Boolean)

/** In a repository that has only the sample's past, so that its future is not taken for unmerged work. */
async function openSample({ repository, commit }: Sample) {
  const clone = path.join(process.env.BATON_SAMPLE_CLONES ?? '', repository.replace('/', '+'))
  if (!existsSync(clone)) throw new Error(`Clone ${repository} into ${clone}.`)
  // Named as a clone would be, since the reader tells a project's name from a topic by its folder.
  const repo = await tempRepo(path.join(tempFolder(), path.posix.basename(repository)))
  const objects = linesOf(clone, 'rev-parse', '--path-format=absolute', '--git-path', 'objects')
  repo.write({ '.git/objects/info/alternates': `${objects.join()}\n` })
  const parent = linesOf(clone, 'log', '-1', '--format=%P', commit)[0]?.split(' ')[0] ?? commit
  for (const branch of linesOf(clone, 'branch', '--format=%(refname:short)'))
    repo.raw('update-ref', `refs/remotes/origin/${branch}`, parent)
  const checkOut = (wanted: string) => {
    repo.raw('update-ref', 'refs/heads/main', wanted)
    repo.raw('read-tree', wanted)
    repo.raw('clean', '-fdxq')
    // A clone may lack its largest files, which are then left out of the comparison.
    try {
      repo.raw('checkout-index', '--all', '--force', '--index')
    } catch {
      const missing = repo.raw('ls-files', '--deleted', '-z').split('\0').filter(Boolean)
      repo.raw('update-index', '--skip-worktree', '--', ...missing)
    }
  }
  const commitAll = () => {
    repo.raw('add', '--update')
    const tree = repo.raw('write-tree', '--missing-ok')
    repo.raw('update-ref', 'HEAD', repo.raw('commit-tree', '-p', 'HEAD', '-m', 'Rework', tree))
  }
  const walk = ['rev-list', '--reverse', '--topo-order', '--ancestry-path', `${commit}..HEAD`]
  return { repo, checkOut, commitAll, laterCommit: linesOf(clone, ...walk)[LATER - 1] }
}

async function measure(sample: Sample) {
  const { repo, checkOut, commitAll, laterCommit } = await openSample(sample)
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

  if (laterCommit) checkOut(laterCommit)
  const later = laterCommit ? await validateHandoff(subject, repo) : null
  const fields = sample.labels ? judgeFields(content, sample.labels) : []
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
  const list = process.env.BATON_SAMPLES ?? path.join(import.meta.dirname, 'validate-samples.json')
  const { samples } = JSON.parse(readFileSync(list, 'utf8')) as { samples: Sample[] }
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

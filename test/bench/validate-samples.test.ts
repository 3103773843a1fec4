/**
 * Validates the public samples in their own repositories: at the commit that added each, where it
 * was true, and 50 commits later. docs/validation.md says how to run it.
 */
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { expect, test } from 'vitest'
import { type Report, validateHandoff } from '../../electron/core/validate/validate'
import { countVerdicts } from '../../electron/core/validate/summary'
import { tempRepo } from '../support/repo'
import { sharedPath } from '../support/shared-data'
import { subjectAt } from '../support/validation'

const LATER = 50
const VERDICTS_FILE = path.join(tmpdir(), 'baton-sample-verdicts.json')

interface Version {
  repository: string
  clone: string
  file: string
  added: string
  later: string | undefined
}

const linesOf = (clone: string, ...args: string[]) =>
  execFileSync('git', ['-C', clone, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 })
    .split('\n')
    .filter(Boolean)

/** Each sample, and the newest other version of its file that has enough commits after it. */
function versionsToCheck(): Version[] {
  const clones = process.env.BATON_SAMPLE_CLONES
  if (!clones) throw new Error('Set BATON_SAMPLE_CLONES to a folder of clones named OWNER+NAME.')
  const rows = readFileSync(sharedPath('data/handoffs/public/MANIFEST.tsv'), 'utf8')
    .split('\n')
    .map((row) => row.split('\t'))
  return rows.flatMap(([, dialect, repository = '', file = '', commit = '']) => {
    const clone = path.join(clones, repository.replace('/', '+'))
    if (dialect !== 'freeform' || !existsSync(clone)) return []
    // Some samples were moved to an archive folder long after they were written.
    const edits = ['log', '--follow', '-M100%', '--diff-filter=AM', '--name-only', '--format=%H']
    const log = linesOf(clone, '-c', 'core.quotePath=false', ...edits, commit, '--', file)
    const [sample, ...earlier] = log.flatMap((added, at) => {
      if (at % 2 === 1) return []
      const descendants = linesOf(
        clone,
        'rev-list',
        '--reverse',
        '--topo-order',
        '--ancestry-path',
        `${added}..HEAD`,
      )
      return { repository, clone, file: log[at + 1]!, added, later: descendants[LATER - 1] }
    })
    const withLater = sample?.later ? undefined : earlier.find(({ later }) => later)
    return [sample ?? [], withLater ?? []].flat()
  })
}

/** In a repository that has one branch, so that the future is not taken for unmerged work. */
async function validateAtBothTimes({ clone, file, added, later }: Version) {
  const repo = await tempRepo()
  const objects = linesOf(clone, 'rev-parse', '--path-format=absolute', '--git-path', 'objects')
  repo.write({ '.git/objects/info/alternates': `${objects.join()}\n` })
  const checkOut = (commit: string) => {
    repo.raw('update-ref', 'refs/heads/main', commit)
    repo.raw('read-tree', commit)
    repo.raw('clean', '-fdxq')
    // A clone may lack its largest files, which are then left out of the comparison.

    try {
      repo.raw('checkout-index', '--all', '--force', '--index')
    } catch {
      const missing = repo.raw('ls-files', '--deleted', '-z').split('\0').filter(Boolean)
      repo.raw('update-index', '--skip-worktree', '--', ...missing)
    }
  }
  checkOut(added)
  const subject = { ...subjectAt(repo.path(file), repo.folder), modifiedAtMs: null }
  const atFirst = await validateHandoff(subject, repo)
  if (later) checkOut(later)
  return { atFirst, later: later ? await validateHandoff(subject, repo) : null }
}

function totalsOf(results: { repository: string; report: Report }[]) {
  const counts = countVerdicts(results.flatMap(({ report }) => report.claims))
  const checked = counts.holds + counts.changed + counts.broken
  return {
    repositories: new Set(results.map(({ repository }) => repository)).size,
    handoffs: results.length,
    ...counts,
    checkedPerHandoff: Number((checked / results.length).toFixed(1)),
    brokenPercent: Number(((counts.broken / checked) * 100).toFixed(1)),
  }
}

test('the samples, when they were written and 50 commits later', async () => {
  const results = []
  for (const version of versionsToCheck())
    results.push({ ...version, reports: await validateAtBothTimes(version) })

  const atFirst = totalsOf(
    results.map(({ repository, reports }) => ({ repository, report: reports.atFirst })),
  )
  const later = totalsOf(
    results.flatMap(({ repository, reports }) =>
      reports.later ? { repository, report: reports.later } : [],
    ),
  )
  console.table({ atFirst, later })
  writeFileSync(VERDICTS_FILE, JSON.stringify(results, null, 2))
  console.log(`Every verdict is in ${VERDICTS_FILE}`)

  expect(atFirst.repositories).toBeGreaterThanOrEqual(10)
  expect(atFirst.checkedPerHandoff).toBeGreaterThanOrEqual(5)
  expect(atFirst.brokenPercent).toBeLessThanOrEqual(2)
})

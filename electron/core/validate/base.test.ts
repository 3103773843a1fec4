import { utimesSync } from 'node:fs'
import { expect, test } from 'vitest'
import { tempRepo } from '../../../test/support/repo'
import {
  subjectAt,
  validate,
  writeHandoff,
  writeHandoffText,
} from '../../../test/support/validation'
import { validateHandoff } from './validate'

const NOTES = '# Notes\n\n## Done\n- Totals in `src/cart.ts`\n'

async function started() {
  const repo = await tempRepo()
  const first = await repo.commit({ 'src/cart.ts': 'total()\n' }, { at: '2026-01-05T09:00:00Z' })
  return { repo, first }
}

test('committing a handoff is not drift, even with the work that it describes', async () => {
  const { repo, first } = await started()
  repo.write({ 'src/tax.ts': 'tax()\n' })
  writeHandoff(repo, { done: ['Added `src/tax.ts`'] }, { isTracked: true })
  await repo.commit()

  expect(await validate(repo)).toMatchObject({
    status: 'current',
    changedFiles: [],
    base: {
      commit: first,
      source: 'stated',
      commitsSince: 0,
      uncommittedThen: ['src/tax.ts'],
      uncommittedNow: [],
    },
  })

  const later = await repo.commit({ 'a.md': 'a\n' })
  expect(await validate(repo)).toMatchObject({
    status: 'moved-on',
    base: { commitsSince: 1, commits: [{ sha: later }] },
  })
})

test('with no commit stated, the base is the one that added this version, wherever the file has moved', async () => {
  const { repo } = await started()
  await repo.commit({ 'notes.md': `${NOTES}- An earlier version\n` })
  const added = await repo.commit({ 'notes.md': NOTES })
  await repo.commit({ 'a.md': 'a\n' })
  await repo.commit({ 'notes.md': null, 'HANDOFF.md': NOTES })

  expect((await validate(repo)).base).toMatchObject({
    commit: added,
    source: 'committed',
    relation: 'ancestor',
  })
})

test('a version that has been replaced is found in the history', async () => {
  const { repo } = await started()
  const added = await repo.commit({ 'HANDOFF.md': NOTES })
  const subject = { ...subjectAt(repo.path('HANDOFF.md'), repo.folder), modifiedAtMs: null }
  await repo.commit({ 'HANDOFF.md': '# Newer\n', src: null })

  expect(await validateHandoff(subject, repo)).toMatchObject({
    status: 'drifted',
    base: { commit: added, source: 'committed' },
  })
})

test("an uncommitted handoff falls back on its date, then on its file's time", async () => {
  const { repo, first } = await started()
  const second = await repo.commit({ 'a.md': 'a\n' }, { at: '2026-01-10T09:00:00Z' })
  await repo.commit({ 'b.md': 'b\n' }, { at: '2026-01-20T09:00:00Z' })

  writeHandoffText(repo, NOTES.replace('\n', '\n\nDate: 2026-01-07\n'))
  expect((await validate(repo)).base).toMatchObject({
    commit: first,
    source: 'dated',
    commitsSince: 2,
  })

  writeHandoffText(repo, NOTES)
  utimesSync(repo.path('HANDOFF.md'), new Date('2026-01-15'), new Date('2026-01-15'))
  expect((await validate(repo)).base).toMatchObject({
    commit: second,
    source: 'dated',
    commitsSince: 1,
  })
})

test('a handoff older than every commit has no base', async () => {
  const { repo } = await started()
  writeHandoffText(repo, NOTES.replace('\n', '\n\nDate: 2020-01-07\n'))

  expect(await validate(repo)).toMatchObject({
    status: 'unknown',
    base: { commit: null, source: 'none', relation: null },
    claims: [{ verdict: 'holds' }],
  })
})

const LOG =
  '# Log\n\n## 2026-01-06\n- Totals are in `src/cart.ts`\n\n## 2026-01-05\n- Began `src/cart.ts`\n'

async function addedToAfterLoss(addition: string) {
  const { repo } = await started()
  await repo.commit({ 'HANDOFF.md': LOG })
  await repo.commit({ 'src/cart.ts': null, 'a.md': 'a\n' })
  await repo.commit({ 'HANDOFF.md': LOG.replace('\n\n', `\n\n${addition}\n\n`) })
  return validate(repo)
}

test('a loss that is older than a committed addition is no worse than changed, and no alarm in an older entry', async () => {
  const { claims } = await addedToAfterLoss('Ask about refunds.')

  expect(claims).toMatchObject([
    { verdict: 'unchecked' },
    { section: 'other', verdict: 'changed', evidence: expect.stringContaining('kept as history') },
    { section: 'earlier', verdict: 'unchecked' },
  ])
})

test('an addition that opens with a date is a new entry, which knows what came before it', async () => {
  const report = await addedToAfterLoss('> **2026-01-06, evening:** the old sources were dropped.')

  expect(report).toMatchObject({ status: 'current', counts: { broken: 0, changed: 0 } })
})

test.each([
  ['`src/cart.ts`', 'broken'],
  [' M src/cart.ts', 'broken'],
  [' D src/cart.ts', 'unchecked'],
  ['`src/cart.ts` (deleted)', 'unchecked'],
])(
  'a file listed as uncommitted (%s) that a later commit deletes is %s',
  async (entry, verdict) => {
    const { repo } = await started()
    const text = `# Notes\n\n## Layout\n- Totals: \`src/cart.ts\`\n\n## Uncommitted\n- ${entry}\n`
    await repo.commit({ 'HANDOFF.md': text })
    await repo.commit({ 'src/cart.ts': null })

    expect((await validate(repo)).claims[0]).toMatchObject({ verdict })
  },
)

test('work is missing though a decision or a question speaks of removing it', async () => {
  const { repo } = await started()
  const verdictBeside = async (heading: string, item: string) => {
    const text = `# Notes\n\n## Done\n- Added \`src/tax.ts\`\n\n## ${heading}\n- ${item}\n`
    await repo.commit({ 'HANDOFF.md': text })
    return (await validate(repo)).claims[0]?.verdict
  }

  expect([
    await verdictBeside('Open questions', 'Should we remove `src/tax.ts`?'),
    await verdictBeside('Cautions', 'Never delete `src/tax.ts`'),
    await verdictBeside('Decisions', 'Remove `src/tax.ts` after the release'),
  ]).toEqual(['broken', 'broken', 'broken'])
})

test('work that was added again after an older entry removed it is missing', async () => {
  const { repo } = await started()
  const entries = [
    '## 2026-01-06\n### Done\n- Added `src/tax.ts`',
    '## 2026-01-05\n### Done\n- Removed `src/tax.ts`',
  ]
  await repo.commit({ 'HANDOFF.md': `# Log\n\n${entries.join('\n\n')}\n` })

  expect((await validate(repo)).claims).toMatchObject([
    { section: 'done', verdict: 'broken' },
    { section: 'earlier' },
  ])
})

test('work that the handoff itself says was removed again is not missing', async () => {
  const { repo } = await started()
  const verdictsAfter = async (lastItem: string) => {
    const done = ['Added `src/tax.ts`', 'Added `roundTax` in `src/cart.ts`', lastItem]
    await repo.commit({ 'HANDOFF.md': `# Notes\n\n## Done\n- ${done.join('\n- ')}\n` })
    return (await validate(repo)).claims.slice(0, 2).map(({ verdict }) => verdict)
  }

  expect(await verdictsAfter('Removed `src/tax.ts` and `roundTax`')).not.toContain('broken')
  expect(await verdictsAfter('Talked about tax')).toEqual(['broken', 'broken'])
})

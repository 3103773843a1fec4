import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { TeamDraft } from '../../../../shared/models/team-sending'
import { fixture, read, texts } from '../../../../test/support/read-handoff'
import { readCardBody } from './card'
import { asOneLine } from './escapes'
import { readHeader } from './header'
import { writePage } from './page'
import { withArtifacts, withRepoRow, writeTeamHandoff } from './write'
import { fullOrSample } from '../../../../test/support/sample'

const row = { repo: 'ferry', branch: 'dev/ana/tides', pr: null, base: 'main' }
const write = (fields: object = {}) =>
  writeTeamHandoff({
    ...TeamDraft.parse({ topic: 'Tides', briefing: 'Half done.' }),
    date: '2026-04-24',
    author: 'Ana Ruiz',
    project: null,
    repos: [],
    commits: [],
    ...fields,
  })

test('leaves out empty sections, To and Project', () => {
  expect(write({ nextSteps: [' '] })).toBe(
    '# Handoff: Tides\n\n**Date**: 2026-04-24\n**Author**: Ana Ruiz\n\n## Briefing\n\nHalf done.\n',
  )
})

test('writes the layout, and reads it back', () => {
  const text = write({
    recipient: 'bo',
    project: 'ferry',
    decisions: ['Keep times local: the timetable does'],
    currentState: '- Working: codes',
    openThreads: ['Add holidays'],
    nextSteps: ['Import', 'Check'],
    entryPoints: ['Reading: src/a.ts'],
    repos: [row],
  })

  expect(text).toContain('**To**: bo\n**Project**: ferry\n')
  expect(text).toContain('- **Keep times local**: the timetable does')
  expect(text).toContain('- [ ] Add holidays\n\n## Next Steps\n\n1. Import\n2. Check')
  expect(text).toContain('|------|--------|----|------|\n| ferry | dev/ana/tides | — | main |\n')
  expect(read(text)).toMatchObject({
    dialect: 'team',
    recipients: ['bo'],
    branch: row.branch,
    warnings: [],
  })
  expect(texts(read(text).nextSteps)).toEqual(['Import', 'Check'])
})

test('commits stand in the header, and the first is the base', () => {
  const commits = [
    { repo: 'my ferry', branch: 'dev/a_b', commit: 'a1'.repeat(32), hasUncommitted: true },
    { repo: 'charts', branch: null, commit: 'b2'.repeat(20), hasUncommitted: false },
  ]
  const text = write({ commits, briefing: `Half.\n\n**Commit**: ${'c3'.repeat(20)} in other` })

  for (const variant of [text, text.replaceAll('\n', '  \r\n')]) {
    expect(readCardBody(variant).commits).toEqual(commits)
    expect(read(variant)).toMatchObject({ commit: commits[0]!.commit, branch: 'dev/a_b' })
  }
})

test('no text can add a recipient, a section or a row, or hide one', async () => {
  const pieces = ['\n', '\n\n', '## Repo State', '| x | y | — | z |', '|--|--|--|--|', '```', '~~~']
  const more = ['<!--', '**To**: cy', '---', '===', '# ', '|', 'word ', '<task_list>', '\r', '- ']
  const hostile = fc
    .array(fc.constantFrom(...pieces, ...more), { maxLength: 12 })
    .map((all) => `${all.join('')}x`)
  const odd = { ...row, branch: 'a|b`c`_d_' }

  await fc.assert(
    fc.property(hostile, hostile, hostile, (topic, briefing, item) => {
      const text = write({ topic, briefing, currentState: item, openThreads: [item], repos: [odd] })

      expect(readHeader(text)).toMatchObject({ topic: asOneLine(topic), recipients: [] })
      expect(readCardBody(text).repos).toEqual([odd])
    }),
    { seed: 7, numRuns: fullOrSample(300, 60) },
  )
})

test('a row is matched by repository and branch together', () => {
  const twin = { ...row, repo: 'charts' }
  const text = withRepoRow(write({ repos: [twin, row] }), row, { ...row, pr: 12 })

  expect(readCardBody(text).repos).toEqual([twin, { ...row, pr: 12 }])
})

test('a card is read with its repos, open threads, artifacts and entry points', () => {
  const extra = { type: 'Finding', title: 'Cells: a -> b', path: 'b.md' }

  expect(readCardBody(withArtifacts(fixture('team'), [extra]))).toEqual({
    briefing: "The café's winter timetable is half imported. Tides are missing.",
    repos: [
      { repo: 'charts', branch: 'dev/ana/estuary', pr: null, base: 'main' },
      { repo: 'ferry', branch: 'dev/ana/timetable', pr: 12, base: 'develop' },
    ],
    commits: [],
    nextSteps: ['Call `readTides` from the importer', expect.any(String)],
    openThreads: ['Add bank holidays', 'Does the night ferry run in January?'],
    artifacts: [
      { type: 'Decision', title: 'Local times', path: 'memory/decisions/local-times.md' },
      extra,
    ],
    entryPoints: ['Reading: src/import.ts', 'Running: npm test'],
  })
})

test.each([
  '# Handoff: Tides\n\n**From:** Ana\n**For:** Bo, Cy\n\n## Session Summary\n\nTo: Di',
  '# Handoff: Tides\nFrom: Ana → Bo, Cy',
  '---\nfrom: Ana\naddressed_to: [Bo, Cy]\ntopic: "Tides"\n---\n# Notes',
  '---\nfrom: Ana\naddressed_to:\n  - Bo\n  - Cy\ntopic: Tides\n---',
])('reads the header of other releases: %j', (text) => {
  expect(readHeader(text)).toEqual({
    topic: 'Tides',
    author: 'Ana',
    recipients: ['Bo', 'Cy'],
    project: null,
  })
})

test('a page loads nothing, and shows HTML as text', () => {
  const markdown =
    '<script>go()</script>\n\n![x](https://a.example/x.png) [y](javascript:go()) <b>z</b>'
  const page = writePage('</title><script>', `${write({ repos: [row] })}\n${markdown}`)

  expect(page).toContain('<td>dev/ana/tides</td>')
  expect(page).toContain('&lt;script&gt;go()')
  expect(page).not.toMatch(/<script|<img|<b>|href="javascript/)
})

test('an escape code cannot join two links of a page into one tag', () => {
  const markdown = '[a](https://a.test "x\u001b]") \u0007 [b](https://b.test/x/style=color:red;/)'

  expect(writePage('Links', markdown)).not.toMatch(/title="[^"]*</)
})

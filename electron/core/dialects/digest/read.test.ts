import { expect, test } from 'vitest'
import { fixture, read, texts } from '../../../../test/support/read-handoff'

const clean = fixture('digest')

test('reads every field, with source lines', () => {
  expect(read(clean)).toMatchObject({
    dialect: 'digest',
    writtenAt: expect.stringMatching(/^2026-04-17T16:05:00/),
    hasTimeOfDay: true,
    statedProject: '~/code/ferry',
    branch: 'feat/timetable-import',
    commit: '3fa91c2',
    uncommitted: ['src/import.ts', 'src/tides.ts'],
    goal: "Import the winter timetable from the café's spreadsheet.",
    nextSteps: [
      { text: 'Call `readTides` from `src/import.ts:40`. Then run `npm test`.', line: 21 },
    ],
    done: [{ line: 28 }, { text: 'Sailings are sorted by departure', line: 29 }],
    partial: [{ line: 32 }],
    notDone: [{ text: 'Bank holidays' }],
    files: [{ text: '`src/import.ts` — the importer' }],
    decisions: [{ line: 41 }],
    failedApproaches: [{ text: 'Streaming the sheet lost merged cells' }],
    questions: [{ line: 47 }],
    warnings: [],
    notHandoff: null,
  })
})

test('reads the old layout, which has tables and no Digest', () => {
  const old = clean
    .replace(/## (?:Digest|Appendix)\n/g, '')
    .replace('- `src/import.ts` — the importer', '| Path | Why |\n|---|---|\n| `a.ts` | Entry |')

  expect(read(old).dialect).toBe('digest')
  expect(texts(read(old).files)).toEqual(['`a.ts` — Entry'])
})

test('outside git there is no branch, commit or tree', () => {
  const outside = clean.replace(/\*\*Branch[^#]+/, '**Branch:** n/a (not a repo)\n\n')

  expect(read(outside)).toMatchObject({
    dialect: 'digest',
    branch: null,
    commit: null,
    uncommitted: null,
  })
})

test('a clean tree differs from a dirty one whose files are not listed', () => {
  const withTree = (tree: string) => read(clean.replace(/1 modified[^#]+/, `${tree}\n\n`))

  expect(withTree('clean').uncommitted).toEqual([])
  expect(withTree('3 modified').uncommitted).toBeNull()
})

test('a section that says "None" is empty', () => {
  expect(read(clean.replace('- Bank holidays', '- (none)')).notDone).toEqual([])
})

test('a dated title with HEAD and Done is not enough', () => {
  const freeform =
    '# Handoff — 2026-04-17\n\n**HEAD:** 3fa91c2\n\n## Done\n\n- Sorting\n\n## TODO\n\n- Tides'

  expect(read(freeform)).toMatchObject({ dialect: 'freeform', nextSteps: [{ text: 'Tides' }] })
})

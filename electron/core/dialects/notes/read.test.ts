import { expect, test } from 'vitest'
import { fixture, read, texts } from '../../../../test/support/read-handoff'

const clean = fixture('notes')
const withNotes = (notes: string) =>
  read(clean.replace(/(?<=## Notes from this session\n)[^]+/, `\n${notes}`))

test("reads the snapshot of the project's own repository, and the Notes as freeform", () => {
  const handoff = read(clean)

  expect(handoff).toMatchObject({
    dialect: 'notes',
    writtenAt: '2026-04-17T16:05:00+00:00',
    statedProject: '/home/ana/my code/ferry',
    branch: 'feat/timetable-import',
    commit: '3fa91c2',
    uncommitted: ['src/import.ts', 'src/tides.ts', 'café.txt'],
    goal: "The café's winter timetable is half imported.",
    nextSteps: [{ text: 'Call `readTides` from the importer', line: 61 }, { line: 62 }],
    done: [{ text: 'Harbour codes are parsed' }],
    warnings: [],
  })
  expect(texts(handoff.cautions)).toEqual([
    'The harbour office closes at noon',
    'Never push to main',
  ])
})

test.each([
  '<!-- HANDOFF_PLACEHOLDER: keep until /handoff replaces this block -->\n\n_Write the next steps here._',
  '_The /handoff skill should append decisions and open questions._',
])('placeholder Notes state nothing, and warn: %s', (placeholder) => {
  expect(withNotes(placeholder)).toMatchObject({
    goal: null,
    nextSteps: [],
    commit: '3fa91c2',
    warnings: [expect.stringContaining('placeholder')],
  })
})

test('a placeholder that is only quoted does not count', () => {
  const notes = withNotes(
    'Fixed the hook.\n\n<!-- HANDOFF_PLACEHOLDER: keep -->\n\n## Next steps\n\n- Ship',
  )

  expect(notes).toMatchObject({ warnings: [], nextSteps: [{ text: 'Ship' }] })
})

test('an older file has no comments, and one from outside git no HEAD', () => {
  const older = clean.replace(/<!--.*-->/g, '').replace(/^\*\*(?:HEAD|Branch).*/gm, '')

  expect(read(older)).toMatchObject({
    dialect: 'notes',
    statedProject: 'ferry',
    commit: null,
    branch: null,
  })
})

test('a clean working tree is an empty list', () => {
  expect(read(clean.replace(/```\n M[^`]+```/, '_clean_')).uncommitted).toEqual([])
})

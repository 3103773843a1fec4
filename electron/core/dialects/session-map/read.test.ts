import { expect, test } from 'vitest'
import { fixture, read, texts } from '../../../../test/support/read-handoff'

const clean = fixture('session-map')

test('reads a map, whose next step is what State leaves open', () => {
  expect(read(clean)).toMatchObject({
    dialect: 'session-map',
    writtenAt: expect.stringMatching(/^2026-04-17/),
    branch: null,
    commit: null,
    goal: null,
    nextSteps: [{ text: '`src/tides.ts` is untracked and needs a commit.', line: 12 }],
    decisions: [{ text: 'Times stay local' }],
    failedApproaches: [{ text: 'Streaming the sheet lost merged cells. Read it whole.' }],
    cautions: [{ text: '`npm run check` looks at the main worktree', line: 24 }],
  })
})

test('resume instructions follow what is open', () => {
  expect(texts(read(`${clean}\n## Resume\n\nPoll the two workers.`).nextSteps)[1]).toBe(
    'Poll the two workers.',
  )
})

test('a heading may say more', () => {
  expect(read(clean.replace('## Standing cautions', '$& for the import')).cautions).toHaveLength(1)
})

test('a description without a date leaves it empty', () => {
  expect(read(clean.replace(', written 2026-04-17', '')).writtenAt).toBeNull()
})

test('its headings count only with its path or title', () => {
  const sections = clean.slice(clean.indexOf('## State'))

  expect(read(sections, '.claude/tasks/session-tides.md').dialect).toBe('session-map')
  expect(read(sections).dialect).toBe('freeform')
})

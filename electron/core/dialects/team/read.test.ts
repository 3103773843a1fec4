import { expect, test } from 'vitest'
import { fixture, read, texts } from '../../../../test/support/read-handoff'

const clean = fixture('team')

test('reads every field', () => {
  const handoff = read(clean)

  expect(handoff).toMatchObject({
    dialect: 'team',
    title: 'Handoff: Winter timetable',
    writtenAt: expect.stringMatching(/^2026-04-17/),
    hasTimeOfDay: false,
    author: 'Ana Ruiz',
    recipients: ['Bo'],
    statedProject: 'ferry',
    branch: 'dev/ana/timetable',
    commit: null,
    goal: "The café's winter timetable is half imported. Tides are missing.",
    nextSteps: [{ text: 'Call `readTides` from the importer', line: 30 }, { line: 31 }],
    decisions: [{ text: '**Keep times local**: the printed timetable does' }],
    partial: [{ text: 'the tide reader' }],
    notDone: [{ text: 'Add bank holidays' }],
    warnings: [],
  })
  expect(texts(handoff.done)).toEqual(['harbour codes', 'Sort the sailings'])
  expect(texts(handoff.questions)).toEqual([
    'no key for the tide service',
    'Does the night ferry run in January?',
  ])
  expect(texts(handoff.files)).toEqual([
    'Reading: src/import.ts',
    'Running: npm test',
    'Decision: Local times -> memory/decisions/local-times.md',
  ])
})

test.each([
  '**From:** Ana Ruiz\n**For:** Bo, Cy',
  '**From**: Ana Ruiz → Bo, Cy',
  'From: Ana Ruiz -> Bo and Cy',
])('accepts other ways to address it: %s', (address) => {
  const older = clean.replace(/\*\*Author.*\n.*/, address).replace('Briefing', 'Session Summary')

  expect(read(older)).toMatchObject({
    dialect: 'team',
    author: 'Ana Ruiz',
    recipients: ['Bo', 'Cy'],
    goal: expect.stringContaining('half imported'),
  })
})

test('a newer file has its header in front matter', () => {
  const captured = `---
capture_schema: egregore-capture/v1
from: ana
addressed_to: [bo, cy]
date: 2026-04-17
topic: Winter timetable
---

## Next Steps

1. Add tides`

  expect(read(captured)).toMatchObject({
    dialect: 'team',
    title: 'Winter timetable',
    goal: 'Winter timetable',
    author: 'ana',
    recipients: ['bo', 'cy'],
    nextSteps: [{ text: 'Add tides', line: 11 }],
  })
})

test('several branches and no project give a warning, not a guess', () => {
  expect(read(clean.replace('**Project**: ferry\n', ''))).toMatchObject({
    branch: null,
    warnings: [expect.stringContaining('2 branches')],
  })
})

test('Session Artifacts may repeat', () => {
  expect(texts(read(`${clean}\n## Session Artifacts\n\n- Finding: Cells -> a.md`).files)).toContain(
    'Finding: Cells -> a.md',
  )
})

test('a date and an author alone do not make a team handoff', () => {
  const plain =
    '# Handoff: Tides\n\n**Date**: 2026-04-17\n**Author**: Ana\n\n## Next Steps\n\n1. Ship'

  expect(read(plain)).toMatchObject({ dialect: 'freeform', author: 'Ana' })
})

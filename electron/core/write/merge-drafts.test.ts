import { expect, test } from 'vitest'
import { HandoffDraft } from '../../../shared/models/writing'
import { mergeDrafts } from './merge-drafts'

const merged = (...[prefilled, edited, fresh]: object[]) =>
  mergeDrafts({
    prefilled: HandoffDraft.parse(prefilled),
    edited: HandoffDraft.parse(edited),
    fresh: HandoffDraft.parse(fresh),
  })

test('what the user left alone follows the facts, and what they added or deleted stays so', () => {
  expect(
    merged(
      { goal: 'Add retries', nextSteps: ['Finish a', 'Check b'], cautions: ['Never push'] },
      { goal: 'Add retries', nextSteps: ['Call the vendor', 'Finish a', 'Check b'], cautions: [] },
      { goal: 'Add jitter', nextSteps: ['Run c', 'Check b'], cautions: ['Never push', 'Keep d'] },
    ),
  ).toMatchObject({
    goal: 'Add jitter',
    nextSteps: ['Call the vendor', 'Run c', 'Check b'],
    cautions: ['Keep d'],
  })
})

test('words added to a fact outlast it', () => {
  const done = [
    'Edited src/upload.js (uncommitted)',
    'Edited lib/x.py (uncommitted)',
    'Ran the lint',
  ]
  expect(
    merged(
      { done },
      { done: done.map((text) => `${text}, see ticket ${text.length}`) },
      { done: ['Edited src/upload.js (committed)', done[2]] },
    ).done,
  ).toEqual([
    'Edited src/upload.js (committed), see ticket 34',
    'see ticket 29',
    'Ran the lint, see ticket 12',
  ])
})

test('a fact that the user moved to another list goes when it no longer holds', () => {
  expect(merged({ done: ['a', 'b'] }, { partial: ['a', 'b'] }, { done: ['b'] })).toMatchObject({
    done: [],
    partial: ['b'],
  })
})

test("a goal in the user's words stays, and so does a memory that they marked", () => {
  const memories = (isKept: boolean) => [
    { text: 'Cache it', isKept },
    { text: 'Old', isKept: false },
  ]
  expect(
    merged(
      { goal: 'Add retries', memories: memories(false) },
      { goal: 'Make uploads reliable', memories: memories(true) },
      { goal: 'Add jitter' },
    ),
  ).toMatchObject({ goal: 'Make uploads reliable', memories: [{ text: 'Cache it' }] })
})

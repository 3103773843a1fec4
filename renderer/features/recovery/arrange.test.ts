import { expect, test } from 'vitest'
import type { DraftItem, Edit } from '../../../shared/models/recovery'
import { arrange } from './arrange'

const at = (seq: number) => ({ subagent: null, seq })
const edit = (path: string, verdict: string, seq: number, isSuperseded = false) =>
  ({ path, verdict, anchor: at(seq), isSuperseded }) as Edit
const item = (section: string, text: string, seq: number | null) =>
  ({ section, text, anchor: seq === null ? null : at(seq) }) as DraftItem

test("each file's line in the prompt goes to its own row, and every other item stays", () => {
  const items = [
    item('applied', 'a.ts (uncommitted)', 2),
    item('applied', 'a.tsx (uncommitted)', 2),
    item('notApplied', 'a.ts (never applied)', 3),
    item('otherChanges', 'b.ts (modified)', null),
    item('deadEnds', '"a.ts was the wrong place"', 2),
  ]

  const arranged = arrange({
    items,
    otherChanges: [{ path: 'b.ts', state: 'modified', command: null }],
    edits: [
      edit('a.ts', 'failed', 0, true),
      edit('a.ts', 'uncommitted', 1),
      // One call of some agents changes several files.
      edit('a.tsx', 'uncommitted', 2),
      edit('a.ts', 'uncommitted', 2),
      edit('a.ts', 'never-applied', 3),
    ],
  })

  expect(arranged.edits.map((row) => [row.edits.length, row.item])).toEqual([
    [2, items[0]],
    [1, items[1]],
    [1, items[2]],
  ])
  expect(arranged.superseded).toMatchObject([{ last: { verdict: 'failed' }, item: undefined }])
  expect(arranged.otherChanges[0].item).toBe(items[3])
  expect(arranged.items).toEqual([items[4]])
})

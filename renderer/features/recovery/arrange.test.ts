import { expect, test } from 'vitest'
import type { DraftItem, Edit } from '../../../shared/models/recovery'
import { arrange } from './arrange'

const at = (seq: number) => ({ subagent: null, seq })
const edit = (path: string, verdict: string, seq: number, isSuperseded = false) =>
  ({ path, verdict, anchor: at(seq), isSuperseded }) as Edit
const item = (section: string, path: string | null) => ({ section, path }) as DraftItem

test("each file's line in the prompt goes to its latest row, and every other item stays", () => {
  const items = [
    item('files', 'a.ts'),
    item('files', 'a.tsx'),
    item('otherChanges', 'b.ts'),
    item('deadEnds', null),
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
    [1, items[0]],
    [2, undefined],
    [1, items[1]],
  ])
  expect(arranged.superseded).toMatchObject([{ last: { verdict: 'failed' }, item: undefined }])
  expect(arranged.otherChanges[0].item).toBe(items[2])
  expect(arranged.items).toEqual([items[3]])
})

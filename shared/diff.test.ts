import { applyPatch } from 'diff'
import { expect, test } from 'vitest'
import { diffHunks, MAX_EDIT_LINES } from './diff'

const many = (word: string) =>
  Array.from({ length: MAX_EDIT_LINES }, (_, line) => `${word} ${line}`).join('\n')

test.each([
  ['a small change', 'a\nb\nc\n', 'a\nB\nc'],
  ['a new text', '', 'a\nb'],
  ['an emptied text', 'a\nb\n', ''],
  ['too many changes to align', many('old'), `${many('new')}\n`],
])('%s gives one hunk that applies', (_, before, after) => {
  const hunks = diffHunks(before, after, 3)
  const unnamed = { oldFileName: '', newFileName: '', oldHeader: '', newHeader: '' }
  expect(hunks).toHaveLength(1)
  expect(applyPatch(before, { ...unnamed, hunks })).toBe(after)
})

test.each(['', 'a\n'])('the same text %j gives none', (text) => {
  expect(diffHunks(text, text, 3)).toEqual([])
})

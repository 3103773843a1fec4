import { expect, test } from 'vitest'
import { hunksBetween } from './hunks'

const signed = (hunks) => hunks.map(({ lines }) => lines.map(({ sign, text }) => sign + text))

test('a change comes with its context and its place', () => {
  const hunks = hunksBetween('a\nb\nc\nd\ne', 'a\nb\nc\nD\ne', 1)
  expect(signed(hunks)).toEqual([[' c', '-d', '+D', ' e']])
  expect(hunks[0].startLine).toBe(3)
})

test('line endings are no change', () => {
  expect(hunksBetween('a\r\nb\r\n', 'a\nb', 3)).toEqual([])
})

test('a new file is all additions', () => {
  expect(signed(hunksBetween('', 'a\nb\n', Infinity))).toEqual([['+a', '+b']])
})

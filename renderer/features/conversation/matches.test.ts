import { expect, test } from 'vitest'
import { matchBeside, matchNumber } from './matches'

const ITEMS = [
  { anchor: { subagent: null, seq: 2 }, count: 2 },
  { anchor: { subagent: 'a', seq: 2 }, count: 1 },
  { anchor: { subagent: null, seq: 9 }, count: 4 },
]

/** The numbers of the matches that steps pass, where each item shows at most two marks. */
function walk(step, from, length) {
  let place = from
  return Array.from({ length }, () => {
    place = matchBeside(ITEMS, place, step, 2)
    return matchNumber(ITEMS, place)
  })
}

test('steps go round, and pass over the matches that an item does not show', () => {
  const first = { anchor: ITEMS[0].anchor, markIndex: 0 }
  expect(walk(1, first, 5)).toEqual([2, 3, 4, 5, 1])
  expect(walk(-1, first, 5)).toEqual([7, 4, 3, 2, 1])
})

test('from an item that is no match, the next is the first below it', () => {
  expect(walk(1, { anchor: { subagent: null, seq: 5 }, markIndex: null }, 1)).toEqual([4])
})

import { expect, test } from 'vitest'
import { Tally } from './tally'

test('keeps sessions and handoffs apart, and raises without adding', () => {
  const tally = new Tally()
  tally.add(1, 2)
  tally.add(-1, 3)
  tally.add(5000, 1)
  tally.add(1, 0.5)
  tally.raise(-1, 2)
  tally.raise(5000, 4)
  expect(tally.ids.map((id) => [id, tally.get(id)])).toEqual([
    [1, 2.5],
    [-1, 3],
    [5000, 4],
  ])
  expect([tally.has(2), tally.has(-90_000)]).toEqual([false, false])
})

test.each([1, 7, 100, 600])('the highest %i are those of a stable sort', (count) => {
  const tally = new Tally()
  for (let at = 0; at < 500; at++) tally.add(((at * 37) % 500) - 100, 1 + ((at * at) % 23))
  const sorted = tally.ids.toSorted((a, b) => tally.get(b) - tally.get(a))
  expect(tally.highest(count)).toEqual(sorted.slice(0, count))
})

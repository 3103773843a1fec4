import { expect, test } from 'vitest'
import { holdsSeq, MAX_ITEMS, withEarlier, withLater } from './pages'

function page(from, count, flags = {}) {
  const items = Array.from({ length: count }, (_, index) => ({ seq: from + index, output: null }))
  return { items, hasEarlier: false, hasLater: false, ...flags }
}

test('paging either way keeps a bounded run, and knows that the far end can load again', () => {
  const forwards = withLater(page(0, MAX_ITEMS), page(MAX_ITEMS, 10), MAX_ITEMS - 1)
  expect(forwards).toEqual(page(10, MAX_ITEMS, { hasEarlier: true }))
  expect(withEarlier(forwards, page(0, 10))).toEqual(page(0, MAX_ITEMS, { hasLater: true }))
})

test('a result that arrives late replaces its call, and other items are not drawn again', () => {
  const loaded = page(0, 3)
  const fresh = page(1, 3)
  fresh.items[1].output = 'passed'

  const { items } = withLater(loaded, fresh, 0)

  expect(items.map(({ output }) => output)).toEqual([null, null, 'passed', null])
  expect(items[1]).toBe(loaded.items[1])
})

test('a page that ended the conversation does not hold what was said after it was read', () => {
  expect([0, 7, 8].map((seq) => holdsSeq(page(5, 3), seq))).toEqual([true, true, false])
})

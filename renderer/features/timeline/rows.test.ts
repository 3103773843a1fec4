import { expect, test } from 'vitest'
import { entryToSelect, isSelected, scrollAfterChange, selectionOf, toRows } from './rows'

const time = (day, hour) => new Date(2026, 2, day, hour).toISOString()
const session = (id, at) => ({ kind: 'session', at, cursor: at, session: { id } })
const commit = (sha, at, project = '/api') => ({
  kind: 'commit',
  at,
  cursor: at,
  commit: { sha, project, at },
})
const outline = (rows) =>
  rows.map((row) => row.commits?.map(({ sha }) => sha).join('+') ?? row.session?.id ?? row.kind)

test('commits share a row only within one project, one day and one unbroken run', () => {
  const rows = toRows([
    commit('a', time(3, 12)),
    commit('b', time(3, 11)),
    commit('c', time(3, 10), '/web'),
    session('s', time(3, 9)),
    commit('d', time(3, 8)),
    commit('e', time(2, 23)),
  ])
  expect(outline(rows)).toEqual(['day', 'a+b', 'c', 's', 'd', 'day', 'e'])
})

test('a row of commits stays selected when a new commit joins it', () => {
  const selection = selectionOf(toRows([commit('a', time(3, 10))])[1])
  const [, grown, , other] = toRows([
    commit('b', time(3, 11)),
    commit('a', time(3, 10)),
    commit('z', time(2, 1)),
  ])
  expect(isSelected(grown, selection)).toBe(true)
  expect(isSelected(other, selection)).toBe(false)
})

test('arriving selects within the day reached, and prefers a session to commits', () => {
  const rows = toRows([
    commit('a', time(5, 12)),
    session('today', time(5, 9)),
    commit('b', time(3, 12)),
    session('old', time(1, 9)),
  ])
  const arriveAt = (at) => outline([entryToSelect(rows, at && { to: 'day', at })])[0]
  expect(arriveAt(null)).toBe('today')
  expect(arriveAt(time(3, 23))).toBe('b')
  expect(arriveAt(time(1, 1))).toBe('old')
})

test('the view stays on its rows when entries arrive above, or the top one moves away', () => {
  const entries = [9, 8, 7, 6].map((hour) => session(`s${hour}`, time(3, hour)))
  const before = toRows(entries)
  const atThird = 32 + 2 * 50

  expect(scrollAfterChange(before, toRows([session('new', time(4, 1)), ...entries]), atThird)).toBe(
    atThird + 32 + 50,
  )
  const resumed = toRows([session('s7', time(3, 20)), entries[0], entries[1], entries[3]])
  expect(scrollAfterChange(before, resumed, atThird)).toBe(atThird)
})

import { expect, test } from 'vitest'
import {
  entryToSelect,
  findSelected,
  namesakeIds,
  scrollAfterChange,
  selectionOf,
  toRows,
} from './rows'

const time = (day, hour) => new Date(2026, 2, day, hour).toISOString()
const session = (id, at) => ({
  kind: 'session',
  at,
  cursor: at,
  session: { id },
  day: { isFirst: true, isLast: true },
})
const commit = (sha, at, project = '/api', sessionId = null) => ({
  sessionId,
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
  const rows = toRows([commit('b', time(3, 11)), commit('a', time(3, 10)), commit('z', time(2, 1))])
  expect(outline([findSelected(rows, selection, null)])).toEqual(['b+a'])
})

test('commits stand below the session that made them, on the day that it made them', () => {
  const rows = toRows([
    session('s', time(3, 14)),
    session('t', time(3, 13)),
    commit('a', time(3, 12), '/api', 's'),
    commit('byHand', time(3, 11)),
    commit('b', time(3, 10), '/api', 't'),
    commit('c', time(3, 9), '/api', 's'),
    session('s', time(1, 9)),
    commit('d', time(1, 8), '/api', 's'),
    commit('unloaded', time(1, 7), '/api', 'u'),
  ])
  expect(outline(rows).join(' ')).toBe('day s a+c t b byHand day s d unloaded')
})

test('of a session on several days, the chosen day is selected, and else the latest', () => {
  const rows = toRows([session('s', time(3, 14)), session('s', time(1, 9))])
  const bare = { kind: 'session', id: 's' }
  expect(findSelected(rows, selectionOf(rows[3]), null)).toBe(rows[3])
  expect(findSelected(rows, bare, { to: 'selection', at: time(1, 8) })).toBe(rows[3])
  expect(findSelected(rows, bare, null)).toBe(rows[1])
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

test('sessions of one project that share a title are told apart, but not the days of one', () => {
  const titled = (id, day, title, project = '/api') => ({
    ...session(id, time(day, 9)),
    session: { id, title, project },
  })
  const rows = toRows([
    titled('fork', 5, 'Retry'),
    titled('original', 4, 'Retry'),
    titled('elsewhere', 4, 'Retry', '/web'),
    titled('long', 3, 'Cache'),
    titled('long', 2, 'Cache'),
  ])
  expect([...namesakeIds(rows)]).toEqual(['fork', 'original'])
})

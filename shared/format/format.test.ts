import { expect, test } from 'vitest'
import { formatCount, formatSize } from './amount'
import { baseName, relativeTo, withTilde } from './path'
import { formatAge, formatDay, formatDayHeading, formatDuration, formatMoment } from './time'

const now = new Date(2026, 11, 23, 0, 30)

test('days follow the local calendar, not spans of 24 hours', () => {
  expect(formatMoment(new Date(2026, 11, 22, 23, 50), now)).toBe('yesterday 23:50')
  expect(formatDayHeading(new Date(2026, 11, 23, 0, 1), now)).toBe('Today')
  expect(formatDayHeading(new Date(2026, 11, 21), now)).toBe('Mon 21 Dec')
  expect(formatDay(new Date(2025, 10, 12), now)).toBe('12 Nov 2025')
  expect(formatDay(new Date(2026, 11, 24), now)).toBe('24 Dec')
})

test.each([
  [-5, 'now'],
  [59, '59 min'],
  [60, '1 h'],
  [1440 * 2, '2 d'],
  [1440 * 21, '3 wk'],
  [1440 * 60, '2 mo'],
  [1440 * 400, '1 y'],
])('%i minutes ago is "%s"', (minutes, age) => {
  expect(formatAge(now.getTime() - minutes * 60_000, now)).toBe(age)
})

test('rounding carries into the next unit', () => {
  expect([40_000, 59_900, 3_599_000, 7_500_000].map(formatDuration)).toEqual([
    '40 s',
    '1 min',
    '1 h 00 min',
    '2 h 05 min',
  ])
  expect([0, 999_900, 1_500_000, 120e6].map(formatSize)).toEqual([
    '0 B',
    '1 MB',
    '1.5 MB',
    '120 MB',
  ])
})

test('counts agree with their noun', () => {
  expect(formatCount(1, 'match', 'matches')).toBe('1 match')
  expect(formatCount(1284, 'session')).toBe('1,284 sessions')
})

test('paths are cut at whole folders, with either separator', () => {
  expect(baseName('C:\\code\\api\\')).toBe('api')
  expect(relativeTo('/code/api-v2/a.ts', '/code/api')).toBe('/code/api-v2/a.ts')
  expect(relativeTo('/code/api/src/a.ts', '/code/api/')).toBe('src/a.ts')
  expect(withTilde('C:\\Users\\dev\\api', 'C:\\Users\\dev')).toBe('~/api')
  expect(withTilde('/home/dev', '/home/dev')).toBe('~')
})

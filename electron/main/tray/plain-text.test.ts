import { expect, test } from 'vitest'
import { asMenuLabel, asNotificationBody, oneLine } from './plain-text'

test('line breaks, control codes and reordering marks become spaces', () => {
  expect(oneLine(' a\r\n\tb\u001b[1m\u202ec\u2028', 20)).toBe('a bc')
})

test('text is cut between whole characters, and wide ones count double', () => {
  expect(oneLine('abcde', 5)).toBe('abcde')
  expect(oneLine('abcdef', 5)).toBe('abcde…')
  expect(oneLine('日本語の文', 5)).toBe('日本…')
  expect(oneLine('ab👩‍👩‍👧c', 4)).toBe('ab👩‍👩‍👧…')
})

test('a letter under a pile of accents cannot make a long label', () => {
  expect(oneLine(`ab${'\u0301'.repeat(100_000)}`, 10)).toBe('a…')
})

test('what a desktop would take for markup stays text', () => {
  expect(asMenuLabel('R&D && more')).toBe('R&&D &&&& more')
  expect(asNotificationBody('<b>bold</b>')).not.toMatch(/[<>]/)
})

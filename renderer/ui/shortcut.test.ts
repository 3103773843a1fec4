import { expect, test } from 'vitest'
import { describeShortcut, isShortcut } from './shortcut'

const press = (key, held = {}) => ({
  key,
  ctrlKey: false,
  metaKey: false,
  altKey: false,
  shiftKey: false,
  ...held,
})

test('mod is Command on a Mac and Ctrl elsewhere', () => {
  expect(isShortcut('mod+k', press('k', { metaKey: true }), true)).toBe(true)
  expect(isShortcut('mod+k', press('k', { ctrlKey: true }), true)).toBe(false)
  expect(isShortcut('mod+k', press('k', { ctrlKey: true }), false)).toBe(true)
  expect([true, false].map((isMac) => describeShortcut('mod+k', isMac))).toEqual(['⌘ K', 'Ctrl K'])
})

test('a letter takes nothing from the system’s own shortcuts', () => {
  expect(isShortcut('c', press('c', { ctrlKey: true }), false)).toBe(false)
  expect(isShortcut('c', press('C', { shiftKey: true }), false)).toBe(false)
})

test('a sign works on layouts that need Shift for it', () => {
  expect(isShortcut('/', press('/', { shiftKey: true }), false)).toBe(true)
})

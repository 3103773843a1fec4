import { expect, test } from 'vitest'
import { headlineOf } from './headline'

const goal = 'Make `deliver` **reliable**'

test.each([
  ['digest', 'Handoff — 2026-05-15 18:42'],
  ['session-map', 'Session map'],
  ['freeform', 'Session Handoff'],
  ['freeform', '引き継ぎ（2026-07-22）'],
  ['freeform', null],
])('the %s title %j gives way to the goal', (dialect, title) => {
  expect(headlineOf({ dialect, title, goal })).toBe('Make deliver reliable')
})

test('a title that names a topic stays, as does any title without a goal', () => {
  for (const title of ['Handoff: Faster imports', 'Importer', '画像変換ツール 引き継ぎ']) {
    expect(headlineOf({ dialect: 'freeform', title, goal })).toBe(title)
  }
  expect(headlineOf({ dialect: 'freeform', title: 'Handoff', goal: null })).toBe('Handoff')
})

test('a long goal is not cut inside a character', () => {
  const headline = headlineOf({ dialect: 'digest', title: null, goal: '🚀'.repeat(80) })
  expect(headline).toBe(`${'🚀'.repeat(49)}…`)
})

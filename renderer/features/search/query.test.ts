import { expect, test } from 'vitest'
import { termsOf, toQuery, withText } from './query'

const NOTHING = { filters: [], text: '' }

test.each([
  ['project:api dead letter', ['project:api'], 'dead letter'],
  ['retry kind:handoff ', ['kind:handoff'], 'retry '],
  ['project:"tax notes" vat', ['project:"tax notes"'], 'vat'],
  ['project:ap', [], 'project:ap'],
  ['project:"tax no', [], 'project:"tax no'],
  ['"see file:a.ts for it" ', [], '"see file:a.ts for it" '],
  ['profile:on a.ts:12 ', [], 'profile:on a.ts:12 '],
])('typing %j', (typed, filters, text) => {
  expect(withText(NOTHING, typed)).toEqual({ filters, text })
})

test('the query holds each chip once, then the text', () => {
  const first = withText(NOTHING, 'kind:session ')
  expect(toQuery(withText(first, 'kind:session C++'))).toBe('kind:session C++')
})

test('an opened hit marks phrases whole, and words as the snippet spells them', () => {
  const hit = { snippet: 'the Café order', highlights: [{ start: 4, end: 8 }] }
  expect(termsOf(hit, 'cafe a "dead letter" 税')).toEqual(['cafe', 'dead letter', '税', 'Café'])
})

import { expect, test } from 'vitest'
import { toQuery, withText } from './query'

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

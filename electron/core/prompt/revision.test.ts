import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { revised, revisionsOf } from './revision'

test('any text comes back as it was typed', async () => {
  const lines = fc.array(fc.constantFrom('', 'a', 'b', 'c', 'd'), { minLength: 1, maxLength: 8 })
  const text = lines.map((some) => some.join('\n'))
  await fc.assert(
    fc.property(fc.array(text, { maxLength: 5 }), text, (texts, typed) => {
      const parts = texts.map((one, at) => ({ key: `part ${at}`, section: 'goal', text: one }))
      expect(revised(parts, revisionsOf(parts, typed, [], []), [])).toBe(typed)
    }),
    { numRuns: 2000 },
  )
})

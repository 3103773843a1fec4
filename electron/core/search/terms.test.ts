import { expect, test } from 'vitest'
import { indexTerms } from '../db/index-terms'

test('a run of base64 is left out from 200 characters, wherever it starts', () => {
  for (let lead = 0; lead < 450; lead++) {
    const around = (run: string) => `${'a '.repeat(lead).slice(0, lead)} ${run} end`
    expect(indexTerms(around('z+/9'.repeat(50)))).not.toContain('z')
    expect(indexTerms(around('z'.repeat(199)))).toMatch(/z{199} end$/)
  }
})

test('a long word in another script is not taken for base64', () => {
  expect(indexTerms('ж'.repeat(500))).toBe('ж'.repeat(500))
})

import { expect, test } from 'vitest'
import { sentencesOf } from './sentences'

test('a report that is pasted is not what the user wrote, though a pasted brief is', () => {
  const pasted = '\n\n---\n\n## Races\n\n- No mutex protects it.\n\nDo not commit yet.'
  expect(sentencesOf(`Here is the report:${pasted}`)).toEqual([
    'Here is the report:',
    'Do not commit yet.',
  ])
  expect(sentencesOf(`Here is your brief:${pasted}`)).toContain('No mutex protects it.')
})

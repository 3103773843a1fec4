import { expect, test } from 'vitest'
import { parseDigestIndex } from './index-file'

test('takes dated lines only, and keeps a separator inside the next step', () => {
  const index = [
    '# Handoff Index',
    'Format: `date · project · branch · Next: step`',
    '- 2026-04-17 16:05 · ~/code/ferry · main · Next: tides · then holidays',
    '- 2026-04-16 09:00 · sessions/tax-return.md · n/a · Next: find receipts',
  ].join('\r\n')

  expect(parseDigestIndex(index)).toEqual([
    {
      at: expect.stringMatching(/^2026-04-17T16:05/),
      target: '~/code/ferry',
      branch: 'main',
      nextStep: 'tides · then holidays',
    },
    {
      at: expect.stringMatching(/^2026-04-16T09:00/),
      target: 'sessions/tax-return.md',
      branch: null,
      nextStep: 'find receipts',
    },
  ])
})

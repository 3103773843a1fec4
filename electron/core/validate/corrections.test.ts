import { expect, test } from 'vitest'
import { handedOff, validate } from '../../../test/support/validation'
import { correctionsOf, withMoves } from './corrections'

test('corrections lead with what is broken, and moved references get their new place', async () => {
  const repo = await handedOff(
    {
      'src/worker.ts': 'start()\nconsume()\n',
      'src/jitter.ts': 'spread()\n',
      'src/ok.ts': 'fine()\n',
    },
    {
      next: ['Wire the queue in `src/worker.ts:2`, then test'],
      done: ['Added src/jitter.ts', 'Added src/ok.ts'],
    },
  )
  await repo.commit({
    'src/worker.ts': null,
    'jobs/worker.ts': '\nstart()\nconsume()\n',
    'src/jitter.ts': null,
  })

  const corrections = correctionsOf((await validate(repo)).claims)

  expect(corrections).toMatchObject([
    {
      claim: { text: 'Added src/jitter.ts' },
      canBeRepeated: false,
      statement: expect.stringMatching(/is gone.*Treat it as not done/),
    },
    { claim: { section: 'nextSteps' }, canBeRepeated: true },
  ])
  expect(withMoves(corrections[1]!.claim)).toBe(
    'Wire the queue in `src/worker.ts:2` (now `jobs/worker.ts:3`), then test',
  )
})

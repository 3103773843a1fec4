import { expect, test } from 'vitest'
import { batonJson } from '../support/baton'
import { tempFolder } from '../support/folders'
import { tempRepo } from '../support/repo'

const WORKER = Array.from(
  { length: 12 },
  (_, at) => `export function step${at}(job) { return job.run(${at}) }\n`,
).join('')

async function handedOff(sections: string) {
  const repo = await tempRepo()
  const commit = await repo.commit({
    'src/worker.ts': WORKER,
    'src/backoff.ts': 'export function delayFor(attempt) { return 2 ** attempt }\n',
    'src/legacy-queue.ts': 'export const legacyQueue = []\n',
  })
  const header = `# Handoff\n\n**Date:** 2026-01-05 09:00\n**Branch:** main\n**Commit:** ${commit}\n`
  await repo.commit({ 'HANDOFF.md': `${header}\n## Goal\nRetry failed webhooks\n\n${sections}` })
  const home = tempFolder()
  const resume = async (now = '2026-01-06T09:00:00Z'): Promise<string> =>
    (await batonJson(home, ['resume', repo.path('HANDOFF.md')], { env: { BATON_NOW: now } })).prompt
  return { repo, resume }
}

test('corrections lead, moved references get their place, and what broke is not passed on', async () => {
  const { repo, resume } = await handedOff(`## Done
- Added \`delayFor()\` in \`src/backoff.ts\`

## Next steps
1. Drain \`src/legacy-queue.ts\` on shutdown
2. Log each attempt at \`src/worker.ts:7\`
`)
  const fresh = await resume()
  expect(fresh).toContain('HEAD has not moved')
  expect(fresh).not.toMatch(/Corrections|days old/)

  await repo.commit({
    'src/backoff.ts': null,
    'src/legacy-queue.ts': null,
    'src/worker.ts': null,
    'src/jobs/worker.ts': `// Runs jobs.\n${WORKER}`,
  })
  const prompt = await resume()
  const [opening = '', corrections = '', ...rest] = prompt.split('\n\n')
  expect(opening).toContain('HEAD has moved: 1 commit since')
  expect(corrections).toMatch(/^## Corrections/)
  expect(corrections).toMatch(/not done\. No longer valid: "Added `delayFor/)
  expect(corrections).toMatch(/No longer valid: "Drain/)
  expect(rest.join()).toContain('`src/worker.ts:7` (now `src/jobs/worker.ts:8`)')
  expect(rest.join()).not.toMatch(/legacy-queue|delayFor/)
})

test('a long, old handoff keeps goal, next step, failures and cautions, and hides secrets', async () => {
  const decisions = Array.from({ length: 80 }, (_, at) => `- Queue ${at} keeps its own table\n`)
  const { resume } = await handedOff(`## Decisions
${decisions.join('')}
## Failed approaches
- A timer per job leaks on shutdown

## Warnings
- Staging is at postgres://app:k8Zr2mQx7w@db.internal/app

## Next steps
- Wire the delay into the worker
`)
  const prompt = await resume('2026-02-14T12:00:00Z')
  for (const part of [
    '"Retry failed webhooks"',
    'Wire the delay',
    'A timer per job',
    'Staging is at',
    '40 days old',
    'decisions. Read it in HANDOFF.md',
  ]) {
    expect(prompt).toContain(part)
  }
  expect(prompt).not.toContain('k8Zr2mQx7w')
})

test.each([
  ['Handoff — 2026-12-25 08:49', null],
  ['Retry failed webhooks', 'Retry failed webhooks'],
])('the title %j stands in for a missing goal only if it names a topic', async (title, goal) => {
  const repo = await tempRepo()
  await repo.commit({ 'HANDOFF.md': `# ${title}\n\n## Next steps\n\n1. Log each attempt\n` })
  const { prompt } = await batonJson(tempFolder(), ['resume', repo.path('HANDOFF.md')])
  expect(prompt).toContain('Log each attempt')
  expect(/## Goal\n.(.*)./.exec(prompt)?.[1] ?? null).toBe(goal)
})

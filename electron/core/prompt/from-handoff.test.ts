import { expect, test } from 'vitest'
import { type Repo, tempRepo } from '../../../test/support/repo'
import type { HandoffContent } from '../../../shared/models/handoff'
import { openWorkspace } from '../recover/workspace'
import { handoffOutline } from './from-handoff'
import { render } from './render'

const NOW_MS = Date.parse('2026-03-01T12:00:00Z')
const items = (...texts: string[]) => texts.map((text, at) => ({ text, line: at + 1 }))

async function promptFor(repo: Repo, stated: Partial<HandoffContent>, ageDays = 1) {
  const content: HandoffContent = {
    ...{ dialect: 'digest', title: null, writtenAt: null, hasTimeOfDay: true, branch: 'main' },
    ...{ commit: null, author: null, recipients: [], statedProject: null, uncommitted: null },
    ...{ readyPrompt: null, warnings: [], done: [], partial: [], notDone: [], decisions: [] },
    ...{ questions: [], cautions: [], files: [], failedApproaches: [] },
    goal: 'Retry failed webhooks',
    nextSteps: items('Wire `backoff()` into src/worker.ts'),
    ...stated,
  }
  const outline = await handoffOutline({
    content,
    path: repo.path('HANDOFF.md'),
    writtenAtMs: NOW_MS - ageDays * 86_400_000,
    workspace: await openWorkspace(repo.git),
    home: '/nowhere',
    nowMs: NOW_MS,
  })
  return render(outline, 500).prompt
}

test('committing the handoff is no movement, and other commits are', async () => {
  const repo = await tempRepo()
  const commit = await repo.commit({ 'a.ts': 'one' })
  await repo.commit({ 'HANDOFF.md': 'notes' })
  expect(await promptFor(repo, { commit })).toContain('HEAD has not moved')
  await repo.commit({ 'a.ts': 'two' })
  expect(await promptFor(repo, { commit })).toContain('HEAD has moved: 1 commit since')
})

test('a long handoff keeps goal, next step, failures, cautions and its path', async () => {
  const repo = await tempRepo()
  const prompt = await promptFor(
    repo,
    {
      branch: 'feat/retry',
      failedApproaches: items('A timer per job leaks on shutdown'),
      cautions: items('Staging is at postgres://app:k8Zr2mQx7w@db.internal/app'),
      readyPrompt: { text: 'Read the worker first.\n# Then\nWire it up.', line: 3 },
      decisions: items(...Array.from({ length: 80 }, (_, at) => `Queue ${at} keeps its own table`)),
    },
    40,
  )
  for (const part of [
    '"Retry failed webhooks"',
    'Wire `backoff()`',
    'A timer per job',
    'Staging is at',
    '> # Then',
    '40 days old',
    'branch feat/retry',
    'decisions. Read it in HANDOFF.md',
  ]) {
    expect(prompt).toContain(part)
  }
  expect(prompt).not.toContain('k8Zr2mQx7w')
})

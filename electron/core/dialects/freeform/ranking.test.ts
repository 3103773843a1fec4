import { expect, test } from 'vitest'
import { read, texts } from '../../../../test/support/read-handoff'

const under = (body: string) => read(`# Handoff\n\n${body}\n`)
const lines = (count: number) => '- Sailed\n'.repeat(count)
const days = (...numbers: number[]) =>
  numbers.map((day) => `## 2026-04-${day}\n${lines(5)}`).join('')

test.each([
  ['a hint and a numbered list', '## To sail (priority order)\n1. Fuel', ['Fuel']],
  ['named steps', '## How the next chat should go on\n### Step 1: fuel', ['Step 1: fuel']],
  ['planned commits', '## Remaining work\n### Commit 15: fuel', ['Commit 15: fuel']],
  ['a goal above them', '## Next session\nGoal: sail. In this order:\n1. Fuel', ['Fuel']],
  ['a hint alone', '## Open water\n- It is cold', []],
  ['a section over a mark', '## Status\n- ⏳ Maps\n## What is open for May\n1. Fuel', ['Fuel']],
  [
    'a pressing heading',
    '## Next steps\n- Maps\n## Next session: urgent\n- Fuel',
    ['Fuel', 'Maps'],
  ],
  ['future sessions', '## TODO\n- Maps\n## Next steps (for future sessions)\n- Fuel', ['Fuel']],
  [
    'a task in the heading',
    '## Next task: fuel the ferry\n### The tank\nEmpty.\n### The pump\nSlow.',
    ['fuel the ferry', 'The tank — Empty.', 'The pump — Slow.'],
  ],
  [
    'an announcement in the list',
    '## Next\n- Maps\n- Immediate next step: fuel the ferry',
    ['Immediate next step: fuel the ferry', 'Maps'],
  ],
  ['a report', '## Remaining work\nPhase 4 is complete. All tests pass.', []],
  [
    'a check',
    '## Next\nConfirm that the import is complete.',
    ['Confirm that the import is complete.'],
  ],
  ['a reading list', '## Next session\n1. `docs/plan.md`\n2. Fuel', ['Fuel']],
  ['an address', '## Running it\nOpen: `http://localhost:3001`', []],
  [
    'the newest entry of a log',
    `## 2026-04-17\n### TODO\n- Fuel\n${days(16)}## Next steps\n- Maps`,
    ['Fuel', 'Maps'],
  ],
  ['a section just below a log', `${days(17, 16)}## Next steps\n- Fuel`, ['Fuel']],
  ['a section far below a log', `${days(17, 16)}${lines(700)}## Next steps\n- Maps`, []],
  ['a label deep in a section', `## Status\n${lines(700)}- Still open: maps`, []],
  [
    'a second title',
    'It is replaced daily.\n\n---\n\n# Last session — 2026-04-17\n## Next steps\n- Fuel',
    ['Fuel'],
  ],
])('the next steps, given %s', (_, body, steps) => {
  expect(texts(under(body).nextSteps)).toEqual(steps)
})

const DEFINITION = 'Night Ferry is a timetable for the winter sailings.'

test.each([
  ['# Handoff\n## Mission\n### Product vision\nAll ferries.\n### Objective\nTides.', 'Tides.'],
  [`# Handoff\n## Stack\n- React\n## Built\n${DEFINITION}`, DEFINITION],
  [`# Handoff\nPurpose: one page to catch up on all\n## Overview\n${DEFINITION}`, DEFINITION],
  [
    '# Handoff\n## Overview\n**渡轮**：一个给冬季航班使用的时刻表。',
    '**渡轮**：一个给冬季航班使用的时刻表。',
  ],
  ['# Handoff\nPaste all of it into the terminal first.', null],
  ['# Handoff\nThe pickup point for a fresh, empty conversation.', null],
  ['# Handoff\nWhat to pick up. Update this file every evening.', null],
  ['# Handoff\n*April 17, 2026 — for the crew of the night*', null],
  [
    '# Handoff\n## A\n- 1\n## B\n- 2\n## C\n- 3\n## D\n- 4\n## E\n- 5\n## Status\nThe deck was painted blue.',
    null,
  ],
  ['# Handoff\n## Purpose\nThis document is the fast way in for all of us.', null],
  ['# Handoff\n## Goal\n`<one sentence>`', null],
  ['# Handoff — Status and next steps', null],
  ['# Blue Otter — Session Handoff', null],
  ['# Blue Otter v2.1 — Session Handoff', null],
  ['# Handoff: Codex → Claude → Ana', null],
  ['# Handoff — Context for a new session', null],
])('the goal of %j is %j', (source, goal) => {
  expect(read(source, '/code/night-ferry/HANDOFF.md').goal).toBe(goal)
})

test('a log may put its dates after its topics', () => {
  const entries = [17, 16, 15, 14, 13].map(
    (day) => `## Repair of deck ${day} (2026-04-${day})\n- On branch \`deck-${day}\`\n`,
  )

  expect(under(entries.join(''))).toMatchObject({
    goal: 'Repair of deck 17',
    branch: 'deck-17',
    writtenAt: expect.stringMatching(/^2026-04-17/),
  })
})

test('a log under a heading of its own gives the date', () => {
  const log = days(17, 16, 15, 14, 13).replaceAll('## ', '### ')

  expect(under(`## Change log\n${log}`).writtenAt).toMatch(/^2026-04-17/)
})

test('a date may open the line under the title', () => {
  expect(under('*April 17, 2026 — for the crew*').writtenAt).toMatch(/^2026-04-17/)
})

test.each([
  ['## Estado de la rama\n`feat/tides`, creada ayer.', 'feat/tides', null],
  ['## Uncommitted on the branch\n- `src/tides.py` (new)', null, null],
  ['## Setup\n- **Gitブランチ**: `feat/tides`', 'feat/tides', null],
  ['## Where it lives\n- GitHub: `ana/ferry` (private, main branch)', 'main', null],
  ['## State\n- Latest code commit before this note: `3fa91c2`', null, '3fa91c2'],
  ['## Gotchas\nThe disk is slow. Latest commit at handoff time: `3fa91c2`', null, '3fa91c2'],
  [`${days(17, 16)}${lines(250)}## Current state\n- Branch: old\n- HEAD: 3fa91c2`, null, null],
])('case %# names branch and commit', (body, branch, commit) => {
  expect(under(body)).toMatchObject({ branch, commit })
})

test.each([
  ['Obiettivo', 'Cosa è stato fatto', 'Cosa resta da fare'],
  ['Mục tiêu', 'Đã làm', 'Còn lại'],
  ['מטרה', 'מה נעשה', 'הצעדים הבאים'],
  ['الهدف', 'ما تم', 'الخطوات التالية'],
])('reads headings such as %s', (goal, done, next) => {
  expect(under(`## ${goal}\nTides\n## ${done}\n- A\n## ${next}\n- B`)).toMatchObject({
    goal: 'Tides',
    done: [{ text: 'A' }],
    nextSteps: [{ text: 'B' }],
  })
})

const PURPOSE = 'A timetable that tells islanders when the ferry sails.'

test.each([
  ['a summary that is ticked', `# Handoff\n## TL;DR\n✅ ${PURPOSE}`, `✅ ${PURPOSE}`],
  ['a goal of any kind', `# Handoff\n## Stack\n- Go\n## Business goal\n${PURPOSE}`, PURPOSE],
  ['the word for a project', `# Handoff\n## Stack\n- Go\n## 项目介绍\n${PURPOSE}`, PURPOSE],
  ['a first section on the project', `# Handoff\n## Project frame\n- ${PURPOSE}`, PURPOSE],
  [
    "a task below the project's goal",
    `# Handoff\n## Project goal\n${PURPOSE}\n## Task\nTides.`,
    'Tides.',
  ],
  ['a state that asks what is', '# Handoff\n## What is broken\nNothing that we know of.', null],
  ['a purpose of the file', '# Handoff\n## Goal\nThis file tells a newcomer what to do.', null],
  ['an order to the reader', '# Handoff\nUse the checked-out tree as the only source.', null],
  [
    'a long title over a stray paragraph',
    `# Winter fares for island residents\n## Remarks from the crew\n${PURPOSE}`,
    'Winter fares for island residents',
  ],
])('the goal, given %s', (_, text, goal) => {
  expect(read(`${text}\n`).goal).toBe(goal)
})

test.each([
  'Handoff: next steps',
  'Open questions / next session',
  'Do these first',
  'Manual steps remaining',
  'Siguiente foco',
  'Prochain chantier',
  '다음 과제',
])('"%s" heads the next steps', (heading) => {
  expect(texts(under(`## Stack\n- Go\n## ${heading}\n- Fuel`).nextSteps)).toEqual(['Fuel'])
})

test('a heading names the next piece of work, unless it only names a choice', () => {
  const first = (heading: string) => under(`## ${heading}\n- Fuel`).nextSteps[0]?.text

  expect(first('Next sprint: winter fares')).toBe('winter fares')
  expect(first('Next task — shortlist')).toBe('Fuel')
})

test('a first section that states the date is the header, whatever it is called', () => {
  expect(under(`## Who was here\n- Date: 2026-04-17\n- Summary: ${PURPOSE}`)).toMatchObject({
    writtenAt: expect.stringMatching(/^2026-04-17/),
    goal: PURPOSE,
  })
})

test.each([
  'Created 2026-03-01 / last updated 2026-04-17, once the winter fares had all been imported.',
  'Estado a 2026-04-17, después de importar todas las tarifas de invierno del ferry',
])('the date of %j', (line) => {
  expect(under(line).writtenAt).toMatch(/^2026-04-17/)
})

test.each([
  ['## Machines\nBranch `main`, last pushed commit is `3fa91c2`.', 'main', '3fa91c2'],
  ['Git status: ## fix/tides...origin/fix/tides', 'fix/tides', null],
  ['- Worktree branch: fix/tides', 'fix/tides', null],
  ['## Git workflow\nReleases go through branch `staging`.', null, null],
])('%j gives branch %s and commit %s', (body, branch, commit) => {
  expect(under(body)).toMatchObject({ branch, commit })
})

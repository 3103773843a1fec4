import { describe, expect, test } from 'vitest'
import { fixture, read, texts } from '../../../../test/support/read-handoff'

const under = (body: string) => read(`# Handoff\n\n${body}`)
const steps = (body: string) => texts(under(body).nextSteps)
const day = (source: string, path?: string) => read(source, path).writtenAt?.slice(0, 10) ?? null

test('reads a typical file, with source lines', () => {
  expect(read(fixture('freeform'))).toMatchObject({
    dialect: 'freeform',
    title: 'Handoff: Winter timetable',
    writtenAt: expect.stringMatching(/^2026-04-17/),
    branch: 'feat/timetable-import',
    commit: '3fa91c2',
    goal: "Import the winter timetable from the café's spreadsheet.",
    done: [{ line: 13 }, { text: 'Sailings are sorted by departure', line: 14 }],
    nextSteps: [{ text: 'Call `readTides` from the importer', line: 18 }, { line: 19 }],
    cautions: [{ text: 'The sheet merges cells', line: 23 }],
    files: [{ text: '`src/import.ts` — The importer', line: 29 }],
    warnings: [],
  })
})

test('a file that fits nothing is still read, with empty fields', () => {
  expect(read('tides\n')).toMatchObject({
    text: 'tides\n',
    goal: null,
    nextSteps: [],
    writtenAt: null,
    notHandoff: null,
  })
})

test.each([
  ['更新时间：', '分支：', '當前任務', '已完成', '下一步', '踩过的坑'],
  [
    '最終更新日: ',
    'ブランチ: ',
    'プロジェクトの目的',
    '完了したこと',
    '次にやること',
    '落とし穴・注意',
  ],
  ['작성일: ', '브랜치: ', '작업 요약', '완료된 작업', '다음 세션 가이드', '주의사항'],
  [
    'Fecha: ',
    'Rama principal: ',
    'Qué es el proyecto',
    'Hecho',
    'Pendiente inmediato',
    'Problemas conocidos',
  ],
  ['Stand: ', 'Branch: ', 'Projektidee', 'Erledigt', 'Was noch fehlt / TODO', 'Stolperfallen'],
  ['Дата: ', 'Ветка: ', 'Цель', 'Сделано сегодня', 'Запланировано', 'Подводные камни'],
  ['Mis à jour : ', 'Branche : ', 'Objectif', 'Ce qui a été fait', 'Prochaines étapes', 'Pièges'],
  ['Atualizado em: ', 'Branch: ', 'Resumo', 'O que foi feito', 'Próximos passos', 'Armadilhas'],
])('reads labels and headings such as %s', (date, branch, goal, done, next, cautions) => {
  const body = `${date}2026-04-17\n${branch}main\n\n## ${goal}\nTides\n## ${done}\n- A\n## ${next}\n- B\n## ${cautions}\n- C`

  expect(under(body)).toMatchObject({
    writtenAt: expect.stringMatching(/^2026-04-17/),
    branch: 'main',
    goal: 'Tides',
    done: [{ text: 'A' }],
    nextSteps: [{ text: 'B' }],
    cautions: [{ text: 'C' }],
  })
})

describe('next steps', () => {
  test.each([
    ['a paragraph', '## Next step\nAdd\ntides.', ['Add tides.']],
    ['a numbered heading with emoji', '## 3. 🚀 Next Steps (in order)\n- Tides', ['Tides']],
    ['a heading that only looks ticked', '## ✅ Next steps\n- Tides', ['Tides']],
    ['a label', '**Next:** add tides', ['add tides']],
    ['a label in a list', '## Status\n- Tests: green\n- Next step: add tides', ['add tides']],
    ['the heading itself', '## Next: add tides', ['add tides']],
    ['a checklist', '## TODO\n- [x] Sort\n- [ ] Tides', ['Tides']],
    ['a bare checklist', '- [x] Sort\n- [ ] Tides', ['Tides']],
    [
      'marks of completion',
      '## Next\n1. ~~Sort~~\n2. ✅ Parse\n3. Load — DONE\n4. Tides',
      ['Tides'],
    ],
    [
      'a nested list',
      '## Next\n1. Tides\n   - metres\n   - feet\n2. Ship',
      ['Tides — metres; feet', 'Ship'],
    ],
    [
      'a table',
      '## Next\n| # | Task | Status |\n|-|-|-|\n| 1 | Sort | ✅ |\n| 2 | Tides | |',
      ['Tides'],
    ],
    [
      'subheadings as steps',
      '## Next\n### 1. Tides\nIn metres.\n### 2. Ship',
      ['Tides — In metres.', 'Ship'],
    ],
    ['subheadings as groups', '## Next\n### High priority\n- Tides\n### Later\n- Maps', ['Tides']],
    [
      'bold steps under a bold heading',
      '**Next steps**\n\n**1. Tides**\n\n**2. Ship**',
      ['**Tides**', '**Ship**'],
    ],
    [
      'options',
      '## Next\nPick one:\n\nOption A: tides\nOption B: maps',
      ['Option A: tides', 'Option B: maps'],
    ],
    [
      'a list after its preamble',
      '## Next\nWe are close.\n\n**Scope:** small\n\n1. Tides',
      ['Tides'],
    ],
    [
      'a command',
      '## Next\nRun the import:\n```sh\nnpm run import\n```',
      ['Run the import: `npm run import`'],
    ],
    [
      'a list that opens with reading the file',
      '## Next\n1. Read this handoff\n2. Tides',
      ['Tides'],
    ],
    [
      'a heading for several things',
      '## 已完成 / 進行中 / 下一步\n- 已完成：排序\n- 下一步：潮汐',
      ['潮汐'],
    ],
    ['a section that says there are none', '## Next steps\nNone. All is merged.', []],
    [
      'headings that only hold the word',
      '## Next.js setup\n- Router\n## Definition of done\n- [ ] Green',
      [],
    ],
    [
      'the file, not one topic',
      '## Maps\n### Next steps\n- Draw\n## Next steps\n- Tides',
      ['Tides'],
    ],
    ['a manual', '## How to continue\n### Run it\n```sh\nnpm start\n```', []],
  ])('from %s', (_, body, expected) => {
    expect(steps(body)).toEqual(expected)
  })

  test('"next" beats "remaining", which becomes work not done', () => {
    expect(under('## Remaining\n- Maps\n## Next steps\n- Tides')).toMatchObject({
      nextSteps: [{ text: 'Tides' }],
      notDone: [{ text: 'Maps' }],
    })
  })

  test('a ready prompt is offered, and stands in for missing steps', () => {
    expect(under('## Prompt for the next agent\n```\nAdd tides.\nThen ship.\n```')).toMatchObject({
      readyPrompt: { text: 'Add tides.\nThen ship.', line: 5 },
      nextSteps: [{ text: 'Add tides. Then ship.' }],
    })
  })
})

test('status emoji sort a list of mixed work', () => {
  expect(
    under('## Status\n✅ Sort\n🚧 Tides\n❌ Maps\n⚠️ Shared database\n## Next\n- Ship'),
  ).toMatchObject({
    done: [{ text: '✅ Sort' }],
    partial: [{ text: '🚧 Tides' }],
    notDone: [{ text: '❌ Maps' }],
    cautions: [{ text: '⚠️ Shared database' }],
  })
})

test('negated headings are not taken for their opposite', () => {
  expect(
    under("## What was not done\n- A\n## What didn't work\n- B\n## Open decisions\n- C"),
  ).toMatchObject({
    done: [],
    decisions: [],
    notDone: [{ text: 'A' }],
    failedApproaches: [{ text: 'B' }],
    questions: [{ text: 'C' }],
  })
})

test.each([
  ['# Handoff\n## Context\nA ferry app.\n## Goal\nAdd tides.', 'Add tides.'],
  ['# Handoff\n## What Ferryman is\nA ferry app.', 'A ferry app.'],
  ['# Handoff — Tide import (2026-04-17)\nAll is well so far.', 'Tide import'],
  [
    '# Handoff: ferry\nRead this file first.\n\nWe are adding tides today.',
    'We are adding tides today.',
  ],
  ['# Handoff — Session 12: Tide import', 'Tide import'],
  ['# Handoff — End of day', null],
  ['# Handover: Remaining work', null],
  ['# Handoff for Ferryman - Next session', null],
  ['# Session handoff - Ferryman Claude Code', null],
  ['# Handoff\nLast updated 17 April 2026 by Ana.', null],
  ['# Handoff\n## Maps\n### Goal\nDraw them.', null],
  ['# Handoff\n## Next\n- Sail.\n## Context\nThe gauge reads zero at first.', null],
  ['---\ntopic: tide-import\n---\n## Original goal\nAdd tides.', 'Add tides.'],
  ['# Handoff\n## Task 1\nDraw the maps.', null],
])('the goal of %j is %j', (source, goal) => {
  expect(read(source).goal).toBe(goal)
})

test.each([
  ['**Branch:** `feat/x` (off main)', 'feat/x', null],
  ['> Branch: main · Commit: 3fa91c2', 'main', '3fa91c2'],
  ['*Branch: main*\n*HEAD: 3FA91C2*', 'main', '3fa91c2'],
  ['| Key | Value |\n|-|-|\n| Branch | `dev` |\n| Último commit | 3fa91c2 |', 'dev', '3fa91c2'],
  ['| Branch | Commit |\n|-|-|\n| dev | 3fa91c2 |', 'dev', '3fa91c2'],
  ['- Branch / commit: `dev` @ `3fa91c2`', 'dev', '3fa91c2'],
  ['## Current branch\n`feat/x`, pushed', 'feat/x', null],
  ['Work is on branch `feat/x`, and HEAD is at `3fa91c2`.', 'feat/x', '3fa91c2'],
  ['## State\n- **`main` HEAD:** `3fa91c2`', 'main', '3fa91c2'],
  ['Last updated: 2026-04-17, commit `3fa91c2`', null, '3fa91c2'],
  ['## Done\nAll is pushed, latest commit `3fa91c2`.', null, '3fa91c2'],
  ['Base branch: main\nBranch protection: on', null, null],
  ['Branch: created from the old one', null, null],
  ['The branch `spike/x` was deleted.', null, null],
  ['## Done\n- Sorting\n  - Commit: 3fa91c2\n- Parsing (77aa001)', null, null],
])('%j names branch %s and commit %s', (body, branch, commit) => {
  expect(under(body)).toMatchObject({ branch, commit })
})

test('a working tree is clean, listed or unknown', () => {
  expect(under('Working tree: clean').uncommitted).toEqual([])
  expect(under('## Uncommitted changes\n- `src/a.ts` — half done').uncommitted).toEqual([
    'src/a.ts',
  ])
  expect(under('Working tree: not clean').uncommitted).toBeNull()
})

describe('the date', () => {
  test.each([
    '# Handoff 2026-04-17',
    '# Handoff\nCreated: 2026-01-02\nLast updated: 2026-04-17',
    '# Handoff\nA living page. Last refreshed 2026-04-17 (late).',
    '# Handoff\n## Last updated\n2026-04-17',
    '# Handoff\n## Current state (2026-04-17)\nFine.',
    '# Handoff\n## Notes\nFine.\n\n*Generated on April 17, 2026*',
  ])('is found in %j', (source) => {
    expect(day(source)).toBe('2026-04-17')
  })

  test('falls back to the name of the file', () => {
    expect(day('# Handoff', 'docs/HANDOFF_2026_04_17.md')).toBe('2026-04-17')
    expect(day('# Handoff', 'handover-20260417.md')).toBe('2026-04-17')
  })

  test('is not that of something else', () => {
    expect(
      day('# Handoff for order 01-01-2013-0\nDeadline: 2026-09-01\n## Sales (to 2026-03-01)\nUp.'),
    ).toBeNull()
  })
})

describe('a file with several sessions', () => {
  const session = (date: string, step: string, level = '###') =>
    `## ${date}\n${level} Next steps\n- ${step}\n`

  test.each([
    ['newest first', session('2026-04-17', 'Tides') + session('2026-04-10', 'Old')],
    ['newest last', session('2026-04-10', 'Old') + session('2026-04-17', 'Tides')],
    ['flat', session('2026-04-17', 'Tides', '##') + session('2026-04-10', 'Old', '##')],
    ['numbered', session('Session 9', 'Old') + session('Session 10', 'Tides')],
    ['with an archive', `## Next steps\n- Tides\n${session('Previous handoff', 'Old')}`],
    ['with an old title', '## Next steps\n- Tides\n# Handoff 2026-04-10\n## Next steps\n- Old'],
    [
      'with repeated headings',
      '## Next steps\n- Tides\n## Done\n- A\n---\n## Next steps\n- Old\n## Done\n- B',
    ],
  ])('gives only the newest: %s', (_, body) => {
    expect(steps(body)).toEqual(['Tides'])
  })
})

describe('families', () => {
  test('GSD Markdown', () => {
    const pause = `---\nphase: 02-tides\ntask: 1\ntotal_tasks: 3\nlast_updated: 2026-04-17T16:05:00.000Z\n---
<current_state>\nHalfway through tides.\n</current_state>
<remaining_work>\n- Maps\n</remaining_work>
<blockers>None</blockers>
<context>\nThe sheet is odd.\n</context>
<next_action>Read the tide file</next_action>`

    expect(read(pause)).toMatchObject({
      writtenAt: '2026-04-17T16:05:00+00:00',
      goal: 'Halfway through tides.',
      nextSteps: [{ text: 'Read the tide file', line: 17 }],
      notDone: [{ text: 'Maps' }],
      questions: [],
    })
  })

  test('GSD JSON', () => {
    const pause = {
      version: '1.0',
      timestamp: '2026-04-17T16:05:00Z',
      phase: '02',
      phase_name: 'tides',
      completed_tasks: [{ id: 1, name: 'Sort', commit: '3fa91c2' }],
      remaining_tasks: [{ id: 2, name: 'Maps' }],
      uncommitted_files: ['src/a.ts'],
      next_action: 'Read the tide file',
    }

    expect(read(JSON.stringify(pause, null, 2), '.planning/HANDOFF.json')).toMatchObject({
      dialect: 'freeform',
      writtenAt: '2026-04-17T16:05:00+00:00',
      goal: 'tides',
      commit: null,
      uncommitted: ['src/a.ts'],
      done: [{ text: 'Sort — 3fa91c2' }],
      notDone: [{ text: 'Maps' }],
      nextSteps: [{ text: 'Read the tide file', line: 22 }],
    })
  })

  test('whats-next', () => {
    const tags =
      '<original_task>\nAdd tides\n</original_task>\n<work_remaining>\n## Tides\n1. Read\n</work_remaining>'

    expect(read(tags)).toMatchObject({ goal: 'Add tides', nextSteps: [{ text: 'Read' }] })
  })

  test('HumanLayer', () => {
    const source = `---\ndate: 2026-04-17T16:05:00-05:00\nresearcher: Ana\ngit_commit: 1234e56\nbranch: tides\ntopic: "Tides: part 2"\nlast_updated: 2026-04-17\n---
# Handoff: Other words\n## Task(s)\n- Sort\n## Action Items & Next Steps\n1. Read`

    expect(read(source)).toMatchObject({
      writtenAt: '2026-04-17T16:05:00-05:00',
      author: 'Ana',
      commit: '1234e56',
      branch: 'tides',
      goal: 'Tides: part 2',
      nextSteps: [{ text: 'Read' }],
    })
  })

  test('session-handoff', () => {
    const body = `## Session Metadata\n- Created: 2026-04-17 16:05:00\n- Branch: tides
### Recent Commits (for context)\n  - 3fa91c2 Parse\n  - 77aa001 Sort
## Current State Summary\nHalfway through tides.\n## Pending Work\n## Immediate Next Steps\n1. Read`

    expect(under(body)).toMatchObject({
      branch: 'tides',
      commit: '3fa91c2',
      goal: 'Halfway through tides.',
      nextSteps: [{ text: 'Read' }],
    })
  })
})

test('finds a goal under a heading that only gathers sections', () => {
  const source = '# Handoff — 2026-12-25 08:49\n\n## Digest\n\n### Goal\n\nShip the tide importer\n'
  expect(read(source)).toMatchObject({ dialect: 'freeform', goal: 'Ship the tide importer' })
})

import { describe, expect, test } from 'vitest'
import { fixture, read } from '../../../../test/support/read-handoff'

const under = (body: string) => read(`# Handoff\n\n${body}`)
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

test('a working tree is clean, listed or unknown', () => {
  expect(under('Working tree: clean').uncommitted).toEqual([])
  expect(under('## Uncommitted changes\n- `src/a.ts` — half done').uncommitted).toEqual([
    'src/a.ts',
  ])
  expect(under('Working tree: not clean').uncommitted).toBeNull()
})

describe('the date', () => {
  test('falls back to the name of the file', () => {
    expect(day('# Handoff', 'docs/HANDOFF_2026_04_17.md')).toBe('2026-04-17')
    expect(day('# Handoff', 'handover-20260417.md')).toBe('2026-04-17')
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

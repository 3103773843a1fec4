import { expect, test } from 'vitest'
import { fixture, read, texts } from '../../../../test/support/read-handoff'

const clean = fixture('bundle')
const SESSION = '11111111-2222-4333-8444-555555555555'
const DECISION = 'Time zone: Local — The printed timetable is local'

const memoryFile = (id: string, session: string, content: string) => `# ${content.slice(0, 20)}...

**Memory ID:** ${id}
**Session ID:** ${session}
**Created:** 2026-04-17T15:10:00.1

## Content
${content}

## Code Snippet
\`\`\`markdown
## Next Action
Not a real one
\`\`\`
`

test('reads a session file, dated by its newest thought', () => {
  expect(read(clean)).toMatchObject({
    dialect: 'bundle',
    writtenAt: expect.stringMatching(/^2026-04-17T16:05:00/),
    branch: 'feat/timetable-import',
    commit: '3fa91c2',
    goal: 'Import the winter timetable',
    nextSteps: [{ text: 'Call `readTides` from the importer', line: 20 }],
    done: [{ text: 'Harbour codes are parsed' }],
    files: [{ text: 'src/import.ts' }],
    cautions: [{ text: 'The tide service may be down' }],
    decisions: [
      { text: DECISION },
      { text: 'The sheet merges cells for every sailing that rep...' },
    ],
    notHandoff: null,
  })
})

test('a line of reasoning is not a git branch', () => {
  expect(read(clean.replace(/^\*\*(?:Branch|HEAD).*\n/gm, ''))).toMatchObject({
    branch: null,
    commit: null,
  })
})

test("the session's memory files complete its memories", () => {
  const { decisions } = read(clean, 'memory-bank/sessions/a.md', [
    memoryFile('m1', SESSION, 'The sheet merges cells for every sailing that repeats.'),
    memoryFile('m2', SESSION, 'Tides come in metres.'),
    memoryFile('m3', 'another-session', 'Unrelated.'),
  ])

  expect(texts(decisions)).toEqual([
    DECISION,
    'The sheet merges cells for every sailing that repeats.',
    'Tides come in metres.',
  ])
})

test('a memory file and the index belong to the dialect, but are no handoffs', () => {
  const index = '# Session Registry\n\n## Active Sessions\n\n- **1**: Import (coding, 2026-04-17)'

  expect(read(index)).toMatchObject({
    dialect: 'bundle',
    notHandoff: expect.stringContaining('index'),
  })
  expect(read(memoryFile('m1', SESSION, 'Tides come in metres.'))).toMatchObject({
    dialect: 'bundle',
    nextSteps: [],
    notHandoff: expect.stringContaining('memory'),
  })
})

test('reads JSON, with the line of each value', () => {
  const json = {
    session_id: SESSION,
    problem: 'Import the timetable',
    success_criteria: 'All sailings',
    next_action: 'Add tides',
    completed_work: ['Sorting', 'Add tides'],
    thoughts: [{ id: 't1', content: 'Scratch', confidence: 0.5 }],
    memories: [{ id: 'm1', content: 'Tides come in metres.', tags: ['tides'] }],
    architecture_decisions: [
      {
        decision_title: 'Time zone',
        chosen_option: 'Local',
        rationale: 'The printed timetable is local',
      },
    ],
    analysis: { created_at: '2026-04-17T15:00:00', updated_at: '2026-04-17T16:05:00' },
    git: { branch: 'main', head: '1234e56' },
  }

  expect(read(JSON.stringify(json, null, 2), 'bundle.json')).toMatchObject({
    dialect: 'bundle',
    goal: 'Import the timetable',
    writtenAt: expect.stringMatching(/^2026-04-17T16:05/),
    branch: 'main',
    commit: '1234e56',
    nextSteps: [{ text: 'Add tides', line: 5 }],
    done: [
      { text: 'Sorting', line: 7 },
      { text: 'Add tides', line: 8 },
    ],
    decisions: [{ text: DECISION }, { text: 'Tides come in metres.' }],
  })
})

test('reads a Markdown export of a session', () => {
  const exported = `# Import the timetable\n\n**Session ID:** ${SESSION}\n**Type:** general\n\n## Success Criteria\nAll sailings\n\n## Memories (1)\n- Tides come in metres.\n\n## Architecture Decisions (1)\n- Time zone: Local`

  expect(read(exported)).toMatchObject({
    dialect: 'bundle',
    goal: 'Import the timetable',
    decisions: [{ text: 'Time zone: Local' }, { text: 'Tides come in metres.' }],
  })
})

test.each([
  '# Exported Memories\n\n## Tides come...\n**Tags:** tides\n**Confidence:** 0.8\n\nTides come in metres.',
  JSON.stringify([
    { id: 'm1', content: 'Tides come in metres.', confidence: 0.8, session_id: SESSION },
  ]),
])('reads an export of memories: %s', (exported) => {
  expect(read(exported)).toMatchObject({
    dialect: 'bundle',
    decisions: [{ text: 'Tides come in metres.' }],
  })
})

test("another tool's memory bank is not a bundle", () => {
  expect(
    read('# Active Context\n\n## Next steps\n- Ship', 'memory-bank/sessions/a.md').dialect,
  ).toBe('freeform')
})

import stringWidth from 'string-width'
import { expect, test } from 'vitest'
import type { InboxEntry } from '../models/team-inbox'
import type { Sent } from '../models/team-sending'
import { batchOf, describeTriage, settleBatch } from './team'
import { receiverCard, sentCard } from './team-cards'

const card = {
  topic: 'Winter timetable',
  author: 'Ana Ruiz',
  date: '2026-04-24',
  recipients: ['bo'],
  project: 'ferry',
  briefing: 'The winter timetable is half imported, and the tides are still missing from it.',
  repos: [
    { repo: 'ferry', branch: 'dev/ana/tides', pr: 12, base: 'main' },
    { repo: 'charts', branch: 'estuary', pr: null, base: 'develop' },
  ],
  openThreads: ['Add bank holidays'],
  nextSteps: ['Call the reader'],
  commits: [],
  artifacts: [{ type: 'Decision', title: 'Local times', path: 'a.md' }],
  entryPoints: ['Reading: packages/import/src/readers/tides.ts'],
}

test('the receiver card', () => {
  expect(`\n${receiverCard(card).join('\n')}`).toBe(`
┌──────────────────────────────────────────────────────────────────────┐
│  ⇌ HANDOFF FROM ANA RUIZ                                     Apr 24  │
├──────────────────────────────────────────────────────────────────────┤
│                                                                      │
│  Topic: Winter timetable                                             │
│                                                                      │
│  The winter timetable is half imported, and the tides are still      │
│  missing from it.                                                    │
│                                                                      │
├──────────────────────────────────────────────────────────────────────┤
│  REPOS                                                               │
│  ◈ ferry: dev/ana/tides → PR #12 to main                             │
│  ◈ charts: estuary → develop                                         │
├──────────────────────────────────────────────────────────────────────┤
│  OPEN THREADS                                                        │
│  ○ Add bank holidays                                                 │
├──────────────────────────────────────────────────────────────────────┤
│  NEXT STEPS                                                          │
│  1. Call the reader                                                  │
├──────────────────────────────────────────────────────────────────────┤
│  ◉ Decision: Local times                                             │
├──────────────────────────────────────────────────────────────────────┤
│  → Reading: …/src/readers/tides.ts                                   │
└──────────────────────────────────────────────────────────────────────┘`)
})

test('the sent card leaves out empty blocks', () => {
  const sent = {
    card: { ...card, briefing: 'Half.', repos: [], artifacts: [] },
    status: 'saved · pushed',
    notes: [],
  }

  expect(`\n${sentCard(sent as unknown as Sent).join('\n')}`).toBe(`
┌──────────────────────────────────────────────────────────────────────┐
│  ⇌ HANDOFF SENT                                   Ana Ruiz · Apr 24  │
├──────────────────────────────────────────────────────────────────────┤
│                                                                      │
│  Topic: Winter timetable                                             │
│  To:    Bo                                                           │
│                                                                      │
│  Half.                                                               │
│                                                                      │
├──────────────────────────────────────────────────────────────────────┤
│  ✓ saved · pushed                                                    │
└──────────────────────────────────────────────────────────────────────┘`)
})

test.each([
  'x'.repeat(300),
  '潮汐表 '.repeat(60),
  '👩‍👩‍👧'.repeat(80),
  '\u001b[2J\t\u202eab\r'.repeat(30),
])('every line is 72 columns, whatever the text (%#)', (text) => {
  const lines = receiverCard({
    ...card,
    topic: text,
    author: text,
    briefing: text,
    openThreads: [text],
    entryPoints: [text],
  })

  expect(new Set(lines.map((line) => stringWidth(line)))).toEqual(new Set([72]))
  expect(lines.join('')).not.toMatch(/[\p{Cc}\u202e]/u)
  expect(lines[4]).toContain('…')
})

const entry = (id: string, status: InboxEntry['status'], date: string) =>
  ({ id, status, date, topic: 'Tides', author: 'Ana', note: null }) as InboxEntry

test('a confirmation quotes the first 60 characters of the note', () => {
  expect(describeTriage({ ...entry('a', 'done', ''), note: 'n'.repeat(70) })).toBe(
    `✓ Resolved: Tides from Ana — ${'n'.repeat(60)}`,
  )
})

test('a batch offers four, pending first and then the oldest read', () => {
  const entries = [
    entry('p1', 'pending', '2026-04-23'),
    entry('p2', 'pending', '2026-04-22'),
    entry('r-new', 'read', '2026-04-21'),
    entry('r-mid', 'read', '2026-04-15'),
    entry('r-old', 'read', '2026-04-12'),
    entry('gone', 'done', '2026-04-20'),
  ]
  const batch = batchOf(entries)!
  const { changes, summary } = settleBatch(batch, ({ id }) => ['p1', 'r-old'].includes(id))

  expect(batchOf(entries.slice(2))).toBeNull()
  expect([batch.offered.map(({ id }) => id), batch.remaining]).toEqual([
    ['p1', 'p2', 'r-old', 'r-mid'],
    1,
  ])
  expect(changes.map(({ id, status }) => `${id} ${status}`)).toEqual([
    'p1 done',
    'r-old done',
    'p2 read',
  ])
  expect(summary).toBe('✓ Resolved 2 handoffs · ◐ 2 kept open')
})

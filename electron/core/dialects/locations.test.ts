import { expect, test } from 'vitest'
import {
  companionFolderOf,
  earlierVersionOf,
  homeEarlierVersionOf,
  isHandoffPath,
  shouldLookInside,
  supersededBy,
} from './locations'

test.each([
  'HANDOFF.md',
  '.claude/handoff_current.md',
  'docs/Session-Handover 2.md',
  'UEBERGABE.md',
  '引き継ぎ.md',
  'whats-next.md',
  'handoff-schema-migration.md',
  'docs/handoffs/2026-03-02-email-templates.md',
  'handoff-XXXXXX.md.k3PqaZ81Lm',
  '.planning/phases/02-tides/.continue-here.md',
  '.planning/HANDOFF.json',
  'memory/handoffs/2026-04/17-ana-tides.md',
  '.canon/tasks/session-tides.md',
  'memory-bank/sessions/1.md',
  '.remember/remember.md',
  '.scratch/handoffs/tides.md',
])('%s may be a handoff, and a walk reaches it', (path) => {
  const folders = path.split('/').slice(0, -1)

  expect(isHandoffPath(path)).toBe(true)
  expect(
    folders
      .map((_, at) => folders.slice(0, at + 1).join('/'))
      .filter((folder) => !shouldLookInside(folder)),
  ).toEqual([])
})

test.each([
  'README.md',
  'src/handoff.ts',
  'handoffs/index.md',
  'docs/handoff-template.md',
  'HANDOFF_TEMPLATE_v2.md',
  'handoffs/_template-short.md',
  'handoff.schema.md',
  'HANDOFF.md.original',
  '.claude/skills/handoff/SKILL.md',
  '.claude/commands/handoff.md',
  '.claude/handoff_pinned.md',
  '.claude/handoff_backups/handoff_raw_1.md',
  '.claude/.handoff_current.6twyfq',
  '.canon/tasks/backlog.md',
  'node_modules/x/HANDOFF.md',
  '._HANDOFF.md',
])('%s is no handoff', (path) => {
  expect(isHandoffPath(path)).toBe(false)
})

test('files in history folders are versions of the current handoff', () => {
  expect(earlierVersionOf('.handoff-history/v10.md')).toBe('HANDOFF.md')
  expect(earlierVersionOf('.claude/handoff_history/handoff_2026-04-17_160500_2.md')).toBe(
    '.claude/handoff_current.md',
  )
  expect(earlierVersionOf('HANDOFF.md')).toBeNull()
  expect(homeEarlierVersionOf('sessions/.history/tax/v2.md', 'sessions/.history/')).toBe(
    'sessions/tax.md',
  )
  expect(homeEarlierVersionOf('sessions/archive/tax.md', 'sessions/.history/')).toBe(
    'sessions/tax.md',
  )
})

test("a bundle's memories are its companions", () => {
  expect(companionFolderOf('memory-bank/sessions/1.md')).toBe('memory-bank/memories')
  expect(companionFolderOf('HANDOFF.md')).toBeNull()
})

test("GSD's JSON gives way only to a single Markdown pause", () => {
  const [json, one, two] = [
    '.planning/HANDOFF.json',
    '.planning/.continue-here.md',
    '.planning/phases/2/.continue-here.md',
  ]

  expect(supersededBy(json, [json, one])).toBe(one)
  expect(supersededBy(json, [json, one, two])).toBeNull()
})

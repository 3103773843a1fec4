import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Section } from '../../../shared/models/handoff'
import { HandoffDraft, type WritableDialect } from '../../../shared/models/writing'
import { readHandoff } from '../dialects'
import { writeSessionFile } from '../dialects/bundle/write'
import { writeDigest } from '../dialects/digest/write'
import { writeNotes, writeNotesFile } from '../dialects/notes/write'
import { writeSessionMap } from '../dialects/session-map/write'
import { buildBundle } from './bundle/build'
import { tidyDraft } from './draft'
import { fullOrSample } from '../../../test/support/sample'

const AT = new Date('2026-03-04T05:06:00Z')
const DRIFT = 'Skill drift was not checked.'

const words = [
  'tax',
  'Rounding',
  'größe',
  '請求書',
  'счёт',
  '🙂x',
  '`src/a.ts:12`',
  '**bold**',
  'a_b_c',
  '"quoted"',
  "it's",
  'C:\\tmp',
  'x:',
  'why?',
  'end.',
]
/** What could open a block, hide text or pass for a part of a layout. */
const marks = [
  ...[
    '#',
    '## Appendix',
    '### DONE',
    '-',
    '*',
    '+',
    '1.',
    '12)',
    '>',
    '|',
    '```',
    '~~~',
    '---',
    '===',
    '[ ]',
    '·',
    '—',
  ],
  ...[
    '<!--',
    '-->',
    '<!-- HANDOFF_BIND_END -->',
    '<task>',
    '</task>',
    '\n',
    '\n\n',
    '\r\n',
    '\t',
    '    ',
  ],
  ...['\n## Notes from this session\n', '\n**HEAD:** abcdef1\n', '\n- M other.ts\n'],
]
const piece = fc.constantFrom(...words, ...marks)
const text = fc
  .tuple(
    fc.array(piece, { maxLength: 3 }),
    fc.constantFrom(...words),
    fc.array(piece, { maxLength: 3 }),
  )
  .map((parts) => parts.flat().join(' '))
const texts = fc.array(text, { maxLength: 3 })
const drafts = fc.record({
  goal: text,
  nextSteps: fc.array(text, { maxLength: 1 }),
  ...Object.fromEntries(Section.options.slice(1).map((section) => [section, texts])),
  references: texts,
  excerpts: texts,
  commands: texts,
})
const snapshots = fc.record({
  branch: fc.constantFrom('main', 'feat/a-b', '修正', null),
  tracking: fc.constant('main'),
  commits: fc.tuple(
    fc.record({
      shortSha: fc.constantFrom('1a2b3c4', '1234567'),
      subject: text.map((one) => one.replace(/\s+/g, ' ')),
    }),
  ),
  status: fc.subarray([' M src/a.ts', '?? "my notes.txt"', 'R  old.ts -> new.ts']),
})
type Git = typeof snapshots extends fc.Arbitrary<infer Value> ? Value : never

const WRITERS: Record<WritableDialect, (draft: HandoffDraft, git: Git) => string> = {
  digest: (draft, git) => writeDigest(draft, { project: '/code/shop', git, atMs: +AT }),
  notes: (draft, git) =>
    writeNotesFile(
      writeNotes(draft, {
        sessionId: 's1',
        sources: ['log.md'],
        remarks: ['The session was cut off.'],
        background: draft.excerpts,
      }),
      {
        ...{ root: '/code/shop', name: 'shop', sessionId: 's1', atMs: +AT, git },
        ...{ inFlight: [], pinned: null, rules: null, verifyCommand: 'git status' },
      },
    ),
  bundle: (draft, { branch, commits }) =>
    writeSessionFile(
      buildBundle(draft, {
        ...{
          sessionId: 's1',
          git: { branch, head: commits[0].shortSha },
          thoughtCount: 0,
          stored: null,
        },
        ...{ createdAt: AT.toISOString(), updatedAt: AT.toISOString() },
      }),
    ),
  'session-map': (draft) =>
    writeSessionMap(draft, { atMs: +AT, role: null, untracked: [], memoryFiles: [], drift: DRIFT }),
}

/** As a Markdown viewer shows it, where an escape is the character that it stands for. */
const shown = (markdown: string) => markdown.replaceAll('&lt;', '<').replace(/\\(?=[^\w\s])/g, '')

test.each(Object.keys(WRITERS) as WritableDialect[])(
  'whatever is written as %s reads back the same',
  async (dialect) => {
    const property = fc.property(drafts, snapshots, (given, git) => {
      const draft = tidyDraft(HandoffDraft.parse(given), dialect)
      const reading = readHandoff({
        path: '/code/shop/any.md',
        bytes: Buffer.from(WRITERS[dialect](draft, git)),
      })
      if (reading.kind === 'refused') throw new Error(reading.reason)
      const { content } = reading

      // A map has one list of open work, and states nothing that git can tell.
      const isMap = dialect === 'session-map'
      const open = [...new Set([...draft.nextSteps, ...draft.partial, ...draft.notDone])]
      const expected = isMap
        ? {
            ...draft,
            nextSteps: open,
            partial: [],
            notDone: [],
            cautions: [...draft.cautions, DRIFT],
          }
        : draft
      expect(reading.notHandoff).toBeNull()
      expect(content).toMatchObject({
        dialect,
        warnings: [],
        branch: isMap ? null : git.branch,
        commit: isMap ? null : git.commits[0].shortSha,
      })
      expect(new Date(content.writtenAt ?? 0)).toEqual(AT)
      expect(shown(content.goal ?? '')).toBe(draft.goal)
      for (const section of Section.options) {
        expect(
          content[section].map((item) => shown(item.text)),
          section,
        ).toEqual(expected[section])
      }
      if (dialect === 'digest' || dialect === 'notes')
        expect(content.uncommitted).toHaveLength(git.status.length)
    })
    await fc.assert(property, { seed: 20260304, numRuns: fullOrSample(150, 30) })
  },
)

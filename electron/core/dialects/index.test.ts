import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { DialectId, HandoffContent, Section } from '../../../shared/models/handoff'
import { fixture, read } from '../../../test/support/read-handoff'
import { readHandoff } from '.'
import { MAX_HANDOFF_BYTES } from '../../../shared/limits'
import { fullOrSample } from '../../../test/support/sample'

const reading = (bytes: Uint8Array) => readHandoff({ path: 'HANDOFF.md', bytes })

test('refuses a file over 2 MB', () => {
  expect(reading(Buffer.alloc(MAX_HANDOFF_BYTES + 1, 'a'))).toEqual({
    kind: 'refused',
    reason: expect.stringContaining('2 MB'),
  })
})

test.each([
  ['an image', Buffer.from('89504e470d0a1a0a0000000d4948445200000001000000010806000000', 'hex')],
  ['UTF-16 with no byte-order mark', Buffer.from('# Handoff\n- Tides\n', 'utf16le')],
  ['zeros', Buffer.alloc(4096)],
  ['a PDF', Buffer.from('%PDF-1.7\n1 0 obj')],
])('refuses %s as binary', (_, bytes) => {
  expect(reading(bytes)).toEqual({ kind: 'refused', reason: expect.stringContaining('binary') })
})

test('a very long file is kept whole, and says where its fields end', () => {
  const long = `## Next steps\n- Tides\n## Log\n${'A line.\n'.repeat(20_000)}`

  expect(read(long)).toMatchObject({
    text: long,
    nextSteps: [{ text: 'Tides' }],
    warnings: [expect.stringContaining('very long')],
  })
})

test('an empty file gets a warning', () => {
  expect(read('\n').warnings).toEqual(['The file is empty.'])
})

test('damaged JSON gets a warning', () => {
  expect(read('{"next_action": "Tid').warnings).toEqual([expect.stringContaining('not valid JSON')])
})

test.each([
  ['quotes', '> '.repeat(1_000_000)],
  ['lists', `${'- '.repeat(1000)}x\n`.repeat(1000)],
  ['indents', Array.from({ length: 1400 }, (_, at) => `${'  '.repeat(at)}- x`).join('\n')],
  ['JSON', `${'['.repeat(500_000)}${']'.repeat(500_000)}`],
])('survives deeply nested %s', (_, text) => {
  expect(reading(Buffer.from(text)).kind).toBe('read')
})

test.each([
  [
    'a skill',
    '---\nname: handoff\ndescription: Write a handoff\n---\n## Next steps\n- List them',
    'skill',
  ],
  ['a command', '---\nallowed-tools: Bash\n---\nWrite a handoff.', 'command'],
  ['a command with arguments', '# Handoff\n\nWrite one about $ARGUMENTS.', 'command'],
  [
    'a template',
    '# Handoff\nDate: YYYY-MM-DD\n## Goal\n[What you set out to do]\n## Next\n- {{steps}}',
    'template',
  ],
  [
    'a template by its title',
    '# Session Handoff Template\n\nCopy it.\n## Next steps\n-',
    'template',
  ],
  ['a schema', '{"$schema": "x", "description": "A handoff", "properties": {}}', 'schema'],
  ['other JSON', '{"port": 80}', 'JSON'],
])('%s is no handoff', (_, source, reason) => {
  expect(read(source).notHandoff).toContain(reason)
})

test('a handoff about templates, with links and tags, is a handoff', () => {
  const source =
    '# Handoff: email template\n## Next\n- [Fix the header](a.md)\n- `<Footer />`\n- `<Logo />`\n- `<Nav />`'

  expect(read(source).notHandoff).toBeNull()
})

test('any mix of real lines, marks and bytes gives a valid reading whose lines exist', async () => {
  const realLine = fc.constantFrom(...DialectId.options.flatMap((id) => fixture(id).split('\n')))
  const mark = fc.constantFrom(
    '# ',
    '**',
    '```',
    '- ',
    '1. ',
    '|',
    '> ',
    '<a_b>',
    '</a_b>',
    '<!--',
    '---',
    ':',
    '\t',
    '[ ] ',
    '\r',
  )
  const line = fc.array(fc.oneof(realLine, mark, fc.string({ unit: 'binary', maxLength: 4 })), {
    maxLength: 3,
  })
  const text = fc.array(
    fc.oneof(
      realLine,
      line.map((pieces) => pieces.join('')),
    ),
    { maxLength: 40, size: 'max' },
  )
  const source = fc.oneof(
    text.map((lines) => lines.join('\n')),
    fc.json(),
    fc.uint8Array(),
  )

  await fc.assert(
    fc.property(source, (written) => {
      const result = reading(Buffer.from(written))
      if (result.kind === 'refused') return void expect(result.reason).toContain('binary')
      const content = HandoffContent.parse(result.content)
      for (const item of Section.options.flatMap((section) => content[section])) {
        expect(item.text).not.toBe('')
        expect(result.text.split('\n')[item.line - 1]?.trim()).toBeTruthy()
      }
    }),
    { seed: 1, numRuns: fullOrSample(400, 80) },
  )
})

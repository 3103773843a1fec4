import { expect, test } from 'vitest'
import { decodeText } from './text'

const PROSE = '# Handoff\n\n## Next steps\n- Write the tests — then ship it to the team\n'
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')

test.each([
  '',
  '\n',
  'Only plain letters.\n',
  PROSE,
  '## Nächste Schritte\n',
  '- ✅ The tests of the parser are done\n',
  'The name of the field is 名前\n',
  `${'A line.\n'.repeat(10_000)}Café\n`,
])('UTF-8 reads as it is, however few its symbols: case %#', (text) => {
  expect(decodeText(Buffer.from(text))).toEqual({ text, legacyEncoding: null })
})

test.each([
  ['UTF-8', Buffer.from(`\ufeff${PROSE}`)],
  ['UTF-16 LE', utf16(PROSE)],
  ['UTF-16 BE', utf16(PROSE).swap16()],
])('%s loses its byte-order mark unless that is asked for', (_, bytes) => {
  expect(decodeText(bytes)).toEqual({ text: PROSE, legacyEncoding: null })
  expect(decodeText(bytes, { keepsMark: true })?.text).toBe(`\ufeff${PROSE}`)
})

test('a legacy code page is read and named', () => {
  expect(decodeText(Buffer.from(PROSE.replace('—', '\x97'), 'latin1'))).toEqual({
    text: PROSE,
    legacyEncoding: 'windows-1252',
  })
})

test('UTF-32 is not read', () => {
  expect(decodeText(Buffer.from('fffe00006100000062000000', 'hex'))).toBeNull()
})

import { describe, expect, test } from 'vitest'
import { DialectId } from '../../../shared/models/handoff'
import { fixture, read, texts } from '../../../test/support/read-handoff'

const utf16 = (text: string) => Buffer.from(text, 'utf16le')
const eachHeading = (text: string, rewrite: (marks: string, words: string) => string) =>
  text.replace(/^(#+) (.*)$(?!\nnpm)/gm, (_, marks, words) => rewrite(marks, words))

const FORMS: Record<string, (text: string) => string | Uint8Array> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-16 LE': (text) => utf16(`\ufeff${text}`),
  'UTF-16 BE': (text) => utf16(`\ufeff${text}`).swap16(),
  'Windows-1252': (text) => Buffer.from(text.replace('📌 ', '').replaceAll('—', '\x97'), 'latin1'),
  'upper-case headings': (text) =>
    eachHeading(text, (marks, words) => `${marks} ${words.toUpperCase()}`),
  'lower-case labels': (text) => text.replace(/^\*\*[\w ]+/gm, (label) => label.toLowerCase()),
  'star bullets': (text) => text.replace(/^- /gm, '* '),
  'round bullets': (text) => text.replace(/^- /gm, '• '),
  'dash bullets': (text) => text.replace(/^- /gm, '– '),
  'numbers with brackets': (text) => text.replace(/^(\d)\. /gm, '$1) '),
  'emoji in headings': (text) => eachHeading(text, (marks, words) => `${marks} ✅ ${words}`),
  'bold lines for headings': (text) => eachHeading(text, (_, words) => `**${words}**`),
  'emoji lines for headings': (text) => text.replace(/^##+ /gm, '🔹 '),
  'headings with colons': (text) => text.replace(/^##+ .*/gm, '$&:'),
  'underlined headings': (text) =>
    text.replace(/^# (.*)$(?!\nnpm)/gm, '$1\n===').replace(/^## (.*)/gm, '$1\n---'),
  'labels that are not bold': (text) => text.replace(/^\*\*([\w ]+:?)\*\*/gm, '$1'),
  'no blank lines': (text) => text.replace(/\n+/g, '\n'),
  'terminal colours': (text) => text.replace(/^#.*/gm, '\x1b[1m$&\x1b[0m'),
  'trailing spaces': (text) => text.replaceAll('\n', '  \n'),
  'an indent on every line': (text) => text.replace(/^/gm, '    '),
  'a chat line above the title': (text) => `Sure! Here is the handoff you asked for:\n\n${text}`,
  'a fence around it': (text) => `\`\`\`markdown\n${text}\`\`\`\n`,
  'a fence and chat around it': (text) =>
    `Here you go.\n\n\`\`\`\`\n${text}\`\`\`\`\n\nAnything else?`,
}

/** What a file says, without what its form may change: lines, the title's spelling, warnings. */
function meaningOf(source: string | Uint8Array) {
  const { text: _text, title: _title, warnings: _warnings, ...content } = read(source)
  const json = JSON.stringify(content, (key, value) => (key === 'line' ? undefined : value))
  return JSON.parse(json.toLowerCase().replaceAll('✅ ', ''))
}

describe.each(DialectId.options)('%s', (dialect) => {
  const clean = fixture(dialect)

  test.each(Object.entries(FORMS))('reads the same with %s', (_, save) => {
    expect(meaningOf(save(clean))).toEqual(meaningOf(clean))
  })

  test('keeps the lines of the file as it was saved', () => {
    const { text, nextSteps } = read(
      `Here it is:\r\n\`\`\`md\r\n${clean.replace(/\n+/g, '\r\n')}\`\`\``,
    )

    expect(text.split('\n')[nextSteps[0]!.line - 1]).toContain(nextSteps[0]!.text)
  })
})

test.each([
  [
    'shift_jis',
    '232320 8e9f82cc8358836583628376 0a2d20 83658358836782f08f9182ad82b182c682aa95 4b977682c582b7',
    'テストを書くことが必要です',
  ],
  [
    'windows-1251',
    '232320 d1ebe5e4f3fef9e8e520f8e0e3e8 0a2d20 cde0efe8f1e0f2fc20f2e5f1f2fb20e4ebff20edeee2eee3ee20ece8ede8ecf3ece0',
    'Написать тесты для нового минимума',
  ],
])('reads %s, and says that it guessed', (encoding, hex, step) => {
  const handoff = read(Buffer.from(hex.replaceAll(' ', ''), 'hex'))

  expect(texts(handoff.nextSteps)).toEqual([step])
  expect(handoff.warnings).toEqual([expect.stringContaining(encoding)])
})

describe('date spellings', () => {
  const dated = (date: string) => read(`# Handoff\n\nDate: ${date}`)

  test.each([
    '2026/4/17',
    '2026.04.17',
    '20260417',
    '17.04.2026',
    '17/04/2026',
    '04/17/2026',
    '4/17/26',
    '17-Apr-2026',
    'April 17, 2026',
    'Friday, 17th April 2026',
    '17. April 2026',
    '17 de abril de 2026',
    '17 апреля 2026 г.',
    '2026年4月17日',
    '2026년 4월 17일',
  ])('%s', (date) => {
    expect(dated(date)).toMatchObject({
      writtenAt: expect.stringMatching(/^2026-04-17T00:00/),
      hasTimeOfDay: false,
      warnings: [],
    })
  })

  test.each([
    ['2026-04-17 4:05 PM UTC', '2026-04-17T16:05:00+00:00'],
    ['2026-04-17 16:05 JST', '2026-04-17T16:05:00+09:00'],
    ['Apr 17, 2026 at 16:05 +0530', '2026-04-17T16:05:00+05:30'],
  ])('%s keeps its time and zone', (date, writtenAt) => {
    expect(dated(date)).toMatchObject({ writtenAt, hasTimeOfDay: true })
  })

  test.each(['03/04/2026', '2026-02-30'])(
    '%s is not used, and a warning names it and its line',
    (date) => {
      expect(dated(date)).toMatchObject({
        writtenAt: null,
        warnings: [expect.stringMatching(`^Line 3: .*${date}`)],
      })
    },
  )
})

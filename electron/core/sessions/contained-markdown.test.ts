import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'
import { expect, test } from 'vitest'
import { containedMarkdown } from './contained-markdown'

/** As GitHub shows these texts in one file, without those that go into a code block. */
function rendered(...texts: string[]): string {
  const file = [...texts.map(containedMarkdown), 'The end'].join('\n\n')
  const extensions = { extensions: [gfm()], htmlExtensions: [gfmHtml()] }
  return micromark(file, { allowDangerousHtml: true, ...extensions })
}

test.each([
  ['a fence inside HTML', ['<div>\n~~~\n</div>']],
  ['a code span across cells', ['| a | b |\n|-|-|\n| `x | <img src=x>` |']],
  ['a definition in another text', ['See ![chart]', '[chart]: https://example.com/a.png']],
  ['an indented text after a list', ['- one', '    <img src=x>']],
  ['the heading of a turn', ['## You · 2026-03-02 10:00', 'You\n===', '<p>\n# You']],
])('%s stays within its text', (_, texts) => {
  expect(rendered(...texts)).not.toMatch(/<img|<div|<h[12]/)
  expect(rendered(...texts)).toMatch(/<p>The end<\/p>$/)
})

test('ordinary Markdown stays, with its headings lower', () => {
  const rest = '- [a](https://example.com) `<b>`\n\n```sh\n# comment\n```'
  expect(containedMarkdown(`# One <b>\n\nTwo\n---\n\n${rest}`)).toBe(
    `### One \\<b>\n\n#### Two\n\n${rest}`,
  )
})

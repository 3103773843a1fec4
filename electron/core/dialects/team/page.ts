import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'
import { BatonError } from '../../../../shared/errors'
import { printable, withoutUnprintables } from '../../../../shared/format/printable'

/** Inline Markdown can take the parser quadratic time. */
const MAX_CHARACTERS = 100_000
const POLICY = "default-src 'none'; style-src 'unsafe-inline'"
const STYLE = `
  :root { color-scheme: light dark; --line: light-dark(#e5e5e8, #2a2a30) }
  body { max-width: 42rem; margin: 3rem auto; padding: 0 1.25rem; font: 16px/1.55 system-ui, sans-serif;
    color: light-dark(#1b1b1f, #ececf0); background: light-dark(#fff, #17171a); overflow-wrap: break-word }
  h1 { font-size: 1.6rem; line-height: 1.25 }
  h1 + p { white-space: pre-line }
  h2 { font-size: 1.05rem; margin-top: 2rem; padding-top: 1rem; border-top: 1px solid var(--line) }
  a { color: light-dark(#5146d8, #8f87ff) }
  code { font: 0.875em ui-monospace, monospace }
  pre { overflow-x: auto }
  table { border-collapse: collapse }
  th, td { padding: 0.3rem 1.25rem 0.3rem 0; text-align: left; border-bottom: 1px solid var(--line) }
`

const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`)

/** One HTML file that loads nothing. HTML in the Markdown stays text, and images become links. */
export function writePage(title: string, markdown: string): string {
  if (markdown.length > MAX_CHARACTERS) {
    throw new BatonError('refused', `"${title}" is over 100,000 characters, too long for a page.`)
  }
  const body = micromark(printable(withoutFrontMatter(markdown)), {
    extensions: [gfm(), { disable: { null: ['labelStartImage', 'htmlFlow', 'htmlText'] } }],
    htmlExtensions: [gfmHtml()],
  })
  // Entities can bring more in. Removing a whole escape sequence now could swallow a quote or a tag.
  return `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${escapeHtml(printable(title))}</title>
<style>${STYLE}</style>
<main>
${withoutUnprintables(body)}
</main>
`
}

function withoutFrontMatter(markdown: string): string {
  const end = markdown.startsWith('---\n') ? markdown.indexOf('\n---\n') : -1
  return end === -1 ? markdown : markdown.slice(end + 5)
}

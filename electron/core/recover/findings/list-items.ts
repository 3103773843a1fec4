// Finds what a message such as "yes, do 2" picks from an agent's list.
import { proseLines } from './own-words'

const NUMBER = /(?<![\w./:#,-])(?:[1-9]|1\d)(?![\w/%]|[.,:]\d)/g
/** A bare "a" or "I" is a word, so a small letter counts only at the end or with a bracket. */
const LETTER =
  /(?<![\w'’./-])(?:[B-F]|[Aa](?![ ]\p{Ll}{2})|[b-f](?=$|[).,!]| and ))(?![\w'’/+#-]|\.\w)/gu

export const pickedLabels = (typed: string): string[] =>
  [...new Set([...(typed.match(NUMBER) ?? []), ...(typed.match(LETTER) ?? [])])].slice(0, 4)

/** `1.`, `(c)`, `[3]`, `Option B:` or a table's row. Of several lists, the reply's last. */
export function listItem(reply: string, label: string): string[] | null {
  const lines = proseLines(reply)
  const opens = (labels: string): RegExp =>
    new RegExp(
      `^ {0,3}(?:[-*•] )?(?:[([]?(?:${labels})(?:[.):：\\]、](?!\\d)| [|—–-] )|(?:\\p{L}{2,10} |\\p{sc=Han}{2})\\(?(?:${labels})\\)?(?:[.:：]| ?[—–(（-]))`,
      'iu',
    )
  const start = lines.findLastIndex((line) => opens(label).test(line))
  if (start < 0) return null
  const next = opens(/\d/.test(label) ? '\\d{1,2}' : '[a-h]')
  const rest = lines.slice(start + 1)
  // Under a heading, the item goes on in plain lines. In a list it goes on only indented.
  const isHeading = lines[start]?.endsWith(':') === true
  const end = rest.findIndex((line) => next.test(line) || !(isHeading || /^\s|^[-*•] /.test(line)))
  return lines.slice(start, start + 1 + (end < 0 ? rest.length : end))
}

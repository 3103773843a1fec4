// Finds what a message such as "yes, do 2" picks from an agent's list.
import { proseLines } from '../../transcripts/own-words'

const NUMBER = /(?<![\w./:#,-])(?:[1-9]|1\d)(?![\w/%]|[.,:]\d)/g
/** "3 retries" counts something, and names no item. */
const AMOUNT =
  /\b\d+ (?!(?:sounds|looks|seems|works|makes|thanks|plus|yes|pls)\b)(?:\p{Ll}{2,}s|ms|px|sec|min|more)\b/gu
const RANGE = /(?<![\w./:#,-])([1-8]) ?(?:[-–]|to|through) ?([2-9])(?![\w/%-]|[.,:]\d)/g
/** The items that such a message names may be just those that are not wanted. */
const EXCLUDES =
  /\b(?:except|all but|skip|not|without|don['’]?t|au(?:ß|ss)er|nicht|sauf|excepto|menos)\b\D{0,12}\b(?:\d|[B-F]\b)|кроме|除了|以外|빼고/iu
/** A bare "a" or "I" is a word, so a small letter counts only at the end or with a bracket. */
const LETTER =
  /(?<![\w'’./-])(?:[B-F]|[Aa](?![ ]\p{Ll}{2})|[b-f](?=$|[).,!]| and ))(?![\w'’/+#-]|\.\w)/gu

export function pickedLabels(typed: string): string[] {
  if (EXCLUDES.test(typed)) return []
  const text = typed.replace(AMOUNT, '').replace(RANGE, (_, from: string, to: string) =>
    '123456789'
      .split('')
      .slice(Number(from) - 1, Number(to))
      .join(' '),
  )
  return [...new Set([...(text.match(NUMBER) ?? []), ...(text.match(LETTER) ?? [])])].slice(0, 9)
}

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

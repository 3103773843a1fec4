// Shortens what was said, and keeps it true: every gap is marked.
import { shorten } from '../../../../shared/shorten'
import { errorLines } from './error-excerpt'
import { proseLines, splitMessage, splitSentences, wordingSize } from '../../transcripts/own-words'

/** The first and the last sentences. `endShare` of the room goes to the last. */
export function startAndEnd(lines: readonly string[], maxChars: number, endShare = 0.4): string {
  const whole = lines.map((line) => line.trim()).join(' ')
  // Dense scripts cost more tokens, and say more, for each character.
  const room = Math.floor(
    (maxChars * whole.length) / Math.max(1, wordingSize(whole) * 0.75, whole.length),
  )
  if (whole.length <= room) return whole
  const endRoom = Math.floor(room * endShare)
  const sentences = splitSentences(lines)
  let endAt = whole.length
  for (const sentence of sentences.toReversed()) {
    const at = whole.lastIndexOf(sentence, endAt - 1)
    if (at < 0 || whole.length - at > endRoom) break
    endAt = at
  }
  const end = endAt < whole.length ? whole.slice(endAt) : lastWords(whole, endRoom)
  return `${firstWords(whole, room - end.length)} … ${end}`.trim()
}

function firstWords(text: string, maxChars: number): string {
  const head = text.slice(0, maxChars)
  const atSentence = /^[^]*(?:(?<! \d{1,2})[.!?:](?= )|[。！？])/.exec(head)?.[0] ?? ''
  if (atSentence.length > maxChars * 0.7) return atSentence
  return head.replace(/ \S{0,30}$|[\ud800-\udbff]$/, '')
}

const lastWords = (text: string, maxChars: number): string =>
  maxChars === 0 ? '' : text.slice(-maxChars).replace(/^\S{0,30} |^[\udc00-\udfff]/, '')

export const shortReply = (markdown: string, maxChars: number, endShare?: number): string =>
  startAndEnd(proseLines(markdown), maxChars, endShare)

const WHOLE_PASTE_CHARS = 200

/** What was typed, then of a paste its error lines, else its start and end. */
export function shortMessage(text: string, maxChars: number): string {
  const { typed, pasted } = splitMessage(text)
  const pastedChars = pasted.join(' ').length
  if (pastedChars === 0) return startAndEnd(typed, maxChars)
  // A prompt of Baton's brings its task as a title, which is no paste of the user's.
  if (pasted.length === 1 && pasted[0]?.startsWith('# '))
    return startAndEnd([pasted[0].slice(2), ...typed], maxChars)
  if (pastedChars <= WHOLE_PASTE_CHARS && text.length <= maxChars)
    return text
      .replace(/^<\/?pasted>$/gm, '')
      .replace(/\s+/g, ' ')
      .trim()
  const words = startAndEnd(typed, Math.floor(maxChars * 0.6))
  const room = maxChars - words.length
  const isDocument = /^(#|\*\*|\d+\. )/.test(pasted[0] ?? '')
  const errors = isDocument ? [] : errorLines(pasted)
  const paste =
    errors.length > 0
      ? shorten(errors.join(' / '), room)
      : shortReply(pasted.join('\n'), isDocument || words === '' ? room : Math.min(room, 100))
  return `${words} [pasted: ${paste}]`.trim()
}

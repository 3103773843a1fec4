// Builds FTS5 expressions. Terms hold only letters and digits, so quoting them is safe.
import type { Word } from './query'
import { type Phrase, phrasesOf } from '../db/index-terms'

export const MIN_PROSE_PREFIX_CHARS = 2
export const MIN_LOOSE_PREFIX_CHARS = 3
/** Tool text has no index of prefixes, and a short one stands for too many words. */
export const MIN_TOOL_PREFIX_CHARS = 4

function quoted({ terms, needsPrefix }: Phrase, minPrefixChars: number): string {
  const isPrefix = needsPrefix || (terms.at(-1) ?? '').length >= minPrefixChars
  return `"${terms.join(' ')}"${isPrefix ? ' *' : ''}`
}

const anyOf = (phrases: readonly Phrase[], minPrefixChars: number): string =>
  `(${phrases.map((phrase) => quoted(phrase, minPrefixChars)).join(' OR ')})`

/** Every word. The last may be unfinished if it has at least `minPrefixChars`. */
export function allWords(words: readonly Word[], minPrefixChars = Infinity): string {
  const isOpen = (word: Word): boolean => word === words.at(-1) && !word.isQuoted
  return words
    .map((word) => anyOf(word.phrases, isOpen(word) ? minPrefixChars : Infinity))
    .join(' AND ')
}

/** All that comes before the last term, which is the one that may be unfinished. Empty if nothing does. */
export function beforeLastTerm(words: readonly Word[]): string {
  const starts = (words.at(-1)?.phrases ?? []).map(({ terms }) => ({
    terms: terms.slice(0, -1),
    needsPrefix: false,
  }))
  const start = starts.every(({ terms }) => terms.length > 0) ? anyOf(starts, Infinity) : ''
  return [allWords(words.slice(0, -1)), start].filter(Boolean).join(' AND ')
}

/** The words next to each other, as typed. */
export function inSequence(words: readonly Word[], minPrefixChars = Infinity): string {
  return anyOf(phrasesOf(words.map(({ text }) => text).join(' ')), minPrefixChars)
}

/** Every term in any order, and any word unfinished. Its matches must be checked against the text. */
export function loosely(words: readonly Word[], minPrefixChars: number): string {
  const apart = ({ terms, needsPrefix }: Phrase, isQuoted: boolean): string => {
    const each = terms.map((term, at) => {
      const isLast = at === terms.length - 1
      const single = { terms: [term], needsPrefix: needsPrefix && isLast }
      return quoted(single, isLast && !isQuoted ? minPrefixChars : Infinity)
    })
    return `(${each.join(' AND ')})`
  }
  return words
    .map(
      ({ phrases, isQuoted }) =>
        `(${phrases.map((phrase) => apart(phrase, isQuoted)).join(' OR ')})`,
    )
    .join(' AND ')
}

// Builds FTS5 expressions. Terms hold only letters and digits, so quoting them is safe.
import type { Phrase } from '../db/index-terms'

export const anyOf = (expressions: readonly string[]): string =>
  expressions.length > 1 ? `(${expressions.join(' OR ')})` : expressions.join('')

export const anyWord = (words: readonly string[]): string => anyOf(words.map((word) => `"${word}"`))

export function anyPhrase(phrases: readonly Phrase[], isUnfinished = false): string {
  return anyOf(
    phrases.map(
      ({ terms, needsPrefix }) => `"${terms.join(' ')}"${needsPrefix || isUnfinished ? ' *' : ''}`,
    ),
  )
}

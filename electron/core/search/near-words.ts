// Words of the mirror that are nearly a given one. The index holds words as written, so that quotes
// can be exact, and a query asks for each form.
import { stem } from 'porter2'
import type { Mirror } from '../db/open'
import { countUses, knownWords, wordsStartingWith } from '../db/passages'

const MIN_FORM_CHARS = 3
const MAX_ENDING_CHARS = 8
const MAX_FORMS = 12
const MIN_MISSPELLED_CHARS = 4
const MAX_MISSPELLED_CHARS = 40

/** A root of this many letters, and an ending that languages other than English inflect with. */
const LATIN = { rootChars: 6, ending: /^[aeiou]?[aeimnorsu]?$/ }
const OTHER_ALPHABETS = { rootChars: 4, ending: /^.{0,3}$/ }

const isAscii = (word: string): boolean => /^[a-z]+$/.test(word)

/** `merge`, `merged` and `merging` for `merges`; `миграция` for `миграции`. */
export function otherForms(mirror: Mirror, word: string): string[] {
  if (word.length < MIN_FORM_CHARS || !/^[\p{L}\p{M}]+$/u.test(word)) return []
  const ownStem = stem(word)
  const { rootChars, ending } = isAscii(word) ? LATIN : OTHER_ALPHABETS
  function sharesRoot(other: string): boolean {
    let length = 0
    while (length < word.length && word[length] === other[length]) length++
    return length >= rootChars && [word, other].every((one) => ending.test(one.slice(length)))
  }
  // A stem's last letter need not be in each form: `unifi` is that of `unify`, and `use` of `using`.
  const start = ownStem.replace(/(?<=..)[eiy]$/, '').slice(0, Math.max(rootChars, word.length - 3))
  return wordsStartingWith(mirror, start, ownStem.length + MAX_ENDING_CHARS)
    .filter((other) => other !== word && (stem(other) === ownStem || sharesRoot(other)))
    .slice(0, MAX_FORMS)
}

/** Hitting a wrong key gives another word far more often than it gives a typing mistake. */
const WRONG_LETTER_ODDS = 0.1

/** The likeliest word that one slip of the fingers would turn into this one. */
export function respell(mirror: Mirror, word: string): string | null {
  if (word.length < MIN_MISSPELLED_CHARS || word.length > MAX_MISSPELLED_CHARS) return null
  if (!/^[\p{L}\p{M}]+$/u.test(word)) return null
  const odds = new Map<string, number>()
  const letters = alphabetAround(word)
  for (let at = 0; at <= word.length; at++) {
    const [before, here, after] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)]
    for (const letter of letters) {
      odds.set(before + letter + after, WRONG_LETTER_ODDS)
      odds.set(before + letter + here + after, 1)
    }
    odds.set(before + after, 1).set(before + after.charAt(0) + here + after.slice(1), 1)
  }
  odds.delete(word)
  const [best] = knownWords(mirror, odds.keys())
    .map((known) => ({ known, score: countUses(mirror, known) * (odds.get(known) ?? 0) }))
    .sort((a, b) => b.score - a.score)
  return best && best.score > 0 ? best.known : null
}

/** The small letters of the block of Unicode in which the word starts. */
function alphabetAround(word: string): string[] {
  const first = word.charCodeAt(0) & ~0x7f
  return Array.from({ length: 0x80 }, (_, at) => String.fromCharCode(first + at)).filter((letter) =>
    /[\p{Ll}\p{Lo}\p{M}]/u.test(letter),
  )
}

/** The pairs of words that make up this one. */
export function splitsInTwo(mirror: Mirror, word: string): string[][] {
  const splits = Array.from(word.slice(1, MAX_MISSPELLED_CHARS), (_, at) => [
    word.slice(0, at + 1),
    word.slice(at + 1),
  ])
  const known = new Set(knownWords(mirror, splits.flat()))
  return splits.filter((parts) => parts.every((part) => known.has(part)))
}

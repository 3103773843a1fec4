/** Letters that Unicode does not decompose. */
export const SPELLED_OUT: Readonly<Record<string, string>> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  þ: 'th',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ł: 'l',
  ı: 'i',
  ς: 'σ',
}

/** Scripts written without spaces. Korean has them, but joins particles to its words. */
export const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}ー'

const IS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u')
const IN_WORD = /[\p{L}\p{N}\p{M}]/u
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe00-\ufe0f]/g
const MAX_REMEMBERED = 20_000

const folded = new Map<string, string>()

/**
 * A character outside ASCII as the index holds it: without accents, and a space if it is no part
 * of a word. ASCII letters that come of it keep their case, which marks the parts of identifiers.
 */
export function foldCharacter(character: string): string {
  const known = folded.get(character)
  if (known !== undefined) return known
  if (folded.size >= MAX_REMEMBERED) folded.clear()
  const result = fold(character)
  folded.set(character, result)
  return result
}

function fold(character: string): string {
  if (!IN_WORD.test(character)) return ' '
  if (IS_UNSPACED.test(character)) return character
  return character
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .replace(/[^\0-\x7f]/gu, (letter) => {
      const lower = letter.toLowerCase()
      const plain = SPELLED_OUT[lower] ?? lower
      return lower !== letter && plain < '\x80' ? plain.toUpperCase() : plain
    })
}

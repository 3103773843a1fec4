const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u
const WORD =
  /[\p{sc=Han}]+|[\p{sc=Katakana}ー]+|[\p{sc=Hiragana}]+|[\p{sc=Thai}]+|[\p{sc=Hangul}]+|[\p{sc=Latin}\d]+|[\p{L}\p{M}]+/gu
const STEM_CHARS = 5

const COMMON_WORDS = new Set(
  `the and for with that this these those from into not don dont does did are was were has have had
  you your our its they them their there then than but can could should would will must may please
  let lets now also just any all some more only never always when what which how why who where out
  about again still after before too very one get got use make add fix need want like see try new
  file files folder code thing things anything something work change changes touch edit modify run
  okay fine ahead actually earlier said longer forget ignore rule here yet der die das und nicht den
  dem ein eine mit für bitte ist les des une pas pour dans que los las una por para con del`.split(
    /\s+/,
  ),
)

/** Rough stems of the words that say what a sentence names. Unspaced scripts give letter pairs. */
export function subjectWords(text: string): Set<string> {
  const words = new Set<string>()
  const spaced = text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase()
  for (const word of spaced.match(WORD) ?? []) {
    if (/^\p{sc=Hiragana}/u.test(word)) continue
    if (UNSPACED.test(word)) {
      for (let at = 0; at < word.length - 1; at++) words.add(word.slice(at, at + 2))
    } else if (/^\p{sc=Hangul}{2}/u.test(word)) words.add(word.slice(0, 2))
    else if (word.length > 2 && !COMMON_WORDS.has(word)) {
      words.add(word.replace(/(?<=.{3})s$/, '').slice(0, STEM_CHARS))
    }
  }
  return words
}

export const sharedCount = (some: Set<string>, others: Set<string>): number =>
  [...some].filter((word) => others.has(word)).length

/** The paths, file names and functions in a sentence, which read the same in every language. */
export const namedThings = (text: string): string[] =>
  text.match(/[\w.-]{1,80}\/[\w./-]{0,80}(?<!\.)|[\w.-]{2,60}\.[a-z]{1,4}\b|\w{1,60}\(\)/g) ?? []

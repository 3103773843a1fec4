const SENTENCE_END =
  /(?<=[.!?؟।])(?<!\b(?:e\.g|i\.e|etc|vs|z\.B|bzw|\d)\.|\.\.)\s+|(?<=\w\d\.)\s+(?=\p{Lu})|(?<=[。！？])/u
const LINE_MARK = /^\s*(?:[-*•]|\d{1,2}[.)]|#{1,6})\s+/
const FENCE = /^\s*(```|~~~)/
/** Code, comments, logs and tables, as people paste them. */
const PASTED_LINE =
  /^\s*(\/\/|\/\*|[$>|+@{}[<]|at \S+ \(|[A-Z][A-Z\d_]+=|\d{2,4}[-:]\d\d|(npm )?(warn(ing)?|error|fatal|hint|info|debug)\b[:\] ])|[{};]$|^\S{1,80}:\d+[: ]|^(\t| {4})\s*[^\s\d*-]/i
const OPENS_PASTE = /^(\(\S+\) )?\w+@[\w.-]+[: ].{0,200}[$%#] |^diff --git |^PS [A-Z]:\\/
/** "Here is the report:", which a heading follows. What it finds is no instruction. */
const ANNOUNCES_REPORT = /\b(report|reviews?|findings|analysis|audit)\b.{0,40}:$/i
const MAX_LINE_CHARS = 4000

/** The sentences that someone wrote, leaving out what they pasted. */
export function sentencesOf(text: string): string[] {
  return writtenLines(text)
    .flatMap((line) => line.replace(LINE_MARK, '').split(SENTENCE_END))
    .map((sentence) => sentence.trim())
    .filter((sentence) => /\p{L}/u.test(sentence))
}

function writtenLines(text: string): string[] {
  const lines = text.split('\n').map((line) => line.slice(0, MAX_LINE_CHARS).trimEnd())
  if (lines.length === 1) return lines
  let isInFence = false
  let isInPaste = false
  let lastWritten = ''
  return lines.filter((line, at) => {
    if (FENCE.test(line)) {
      isInFence = !isInFence
      return false
    }
    // Nothing marks the end of a terminal's output, but people do add a last word after it.
    const isLastWord = at === lines.length - 1 && lines[at - 1] === '' && /^\p{L}/u.test(line)
    const opensReport = /^#{1,3} /.test(line) && ANNOUNCES_REPORT.test(lastWritten)
    if (/\p{L}/u.test(line)) lastWritten = line
    isInPaste = !isInFence && (opensReport || OPENS_PASTE.test(line) || (isInPaste && !isLastWord))
    return !isInFence && !isInPaste && (/^@\S+ \p{L}/u.test(line) || !PASTED_LINE.test(line))
  })
}

export const isQuestion = (sentence: string): boolean => /[?？؟][*_"”)]{0,3}$/.test(sentence)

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
  okay fine ahead actually earlier said longer forget ignore rule der die das und nicht den dem ein
  eine mit für bitte ist les des une pas pour dans que los las una por para con del`.split(/\s+/),
)

/** Rough stems of the words that say what a text is about. Unspaced scripts give letter pairs. */
export function subjectWords(text: string): Set<string> {
  const words = new Set<string>()
  for (const word of text
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .match(WORD) ?? []) {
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

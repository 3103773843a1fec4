import { arabic } from './arabic'
import { bulgarian } from './bulgarian'
import { chinese } from './chinese'
import { czech } from './czech'
import { dutch } from './dutch'
import { english } from './english'
import { type Phrase, phraseFinder, wordsOf } from './find-phrases'
import { french } from './french'
import { german } from './german'
import { hebrew } from './hebrew'
import { indonesian } from './indonesian'
import { italian } from './italian'
import { japanese } from './japanese'
import { korean } from './korean'
import { polish } from './polish'
import { portuguese } from './portuguese'
import type { Role, Vocabulary, WordList } from './roles'
import { russian } from './russian'
import { spanish } from './spanish'
import { swedish } from './swedish'
import { turkish } from './turkish'
import { ukrainian } from './ukrainian'
import { vietnamese } from './vietnamese'

/** All are tried on every file, since headings and body are often in different languages. */
const LANGUAGES: Vocabulary[] = [
  english,
  chinese,
  japanese,
  korean,
  spanish,
  german,
  russian,
  french,
  portuguese,
  italian,
  vietnamese,
  hebrew,
  arabic,
  dutch,
  turkish,
  polish,
  czech,
  swedish,
  indonesian,
  ukrainian,
  bulgarian,
]
const WORD_LISTS: Record<WordList, true> = {
  filler: true,
  handoff: true,
  nothing: true,
  clean: true,
  attribute: true,
  aboutTheFile: true,
  aboutTheList: true,
  notCurrent: true,
  pressing: true,
  distant: true,
}

export const isRole = (name: Role | WordList): name is Role => !(name in WORD_LISTS)

/** Every known phrase among the words, overlapping ones too, from left to right. */
export const phrasesIn = phraseFinder<Role | WordList>(LANGUAGES)

/** Whether the opening of a text holds a phrase of the list. */
export function mentions(text: string, list: WordList): boolean {
  return phrasesIn(wordsOf(text)).some(({ name }) => name === list)
}

/** Whether a text has no words but numbers and phrases of these lists. */
export function consistsOf(text: string, ...lists: WordList[]): boolean {
  const words = wordsOf(text)
  return coveredBy(words, phrasesIn(words), lists).every(Boolean)
}

/** For each word, whether it is a number, a priority such as P1, or in a phrase of these lists. */
export function coveredBy(
  words: string[],
  phrases: Phrase<Role | WordList>[],
  lists: WordList[],
): boolean[] {
  const covered = words.map((word) => /^p?\d+$/.test(word))
  for (const { name, start, end } of phrases) {
    if (!isRole(name) && lists.includes(name)) covered.fill(true, start, end)
  }
  return covered
}

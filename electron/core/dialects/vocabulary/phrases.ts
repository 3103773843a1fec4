import { fold } from '../document/inline'
import { arabic } from './arabic'
import { bulgarian } from './bulgarian'
import { chinese } from './chinese'
import { czech } from './czech'
import { dutch } from './dutch'
import { english } from './english'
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

/** A phrase found in a text, from word `start` up to word `end`. */
export interface Phrase extends Meaning {
  start: number
  end: number
}

interface Meaning {
  name: Role | WordList
  place: 'anywhere' | 'start' | 'whole'
}

/** A tree of words, in which each path from the root spells the start of a phrase. */
interface Branch {
  meanings: Meaning[]
  next: Map<string, Branch>
}

const ANY_WORD = '*'
const MAX_TEXT_LENGTH = 300
const WORD = /[\u3040-\u9fff\uac00-\ud7af]|[^ \u3040-\u9fff\uac00-\ud7af]+/g

/** In Chinese, Japanese and Korean each character counts as a word. */
export function wordsOf(text: string): string[] {
  return fold(text.slice(0, MAX_TEXT_LENGTH)).match(WORD) ?? []
}

export const isRole = (name: Role | WordList): name is Role => !(name in WORD_LISTS)

let tree: Branch | undefined

function buildTree(): Branch {
  const root: Branch = { meanings: [], next: new Map() }
  const lists = LANGUAGES.flatMap((language) => Object.entries(language))
  for (const [name, phrases] of lists as [Role | WordList, string][]) {
    for (const phrase of phrases.split(/,\s*/)) {
      let branch = root
      for (const word of phrase
        .split(/(\*)/)
        .flatMap((piece) => (piece === ANY_WORD ? piece : wordsOf(piece)))) {
        const next = branch.next.get(word) ?? { meanings: [], next: new Map() }
        branch.next.set(word, next)
        branch = next
      }
      const place = phrase.startsWith('=') ? 'whole' : phrase.startsWith('^') ? 'start' : 'anywhere'
      branch.meanings.push({ name, place })
    }
  }
  return root
}

/** Every known phrase among the words, overlapping ones too, from left to right. */
export function phrasesIn(words: string[]): Phrase[] {
  tree ??= buildTree()
  const found: Phrase[] = []
  for (const start of words.keys()) {
    let branches = [tree]
    for (let end = start + 1; branches.length > 0 && end <= words.length; end++) {
      const word = words[end - 1] ?? ''
      branches = branches.flatMap(({ next }) =>
        [next.get(word) ?? [], next.get(ANY_WORD) ?? []].flat(),
      )
      for (const meaning of branches.flatMap(({ meanings }) => meanings))
        found.push({ ...meaning, start, end })
    }
  }
  return found
}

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
export function coveredBy(words: string[], phrases: Phrase[], lists: WordList[]): boolean[] {
  const covered = words.map((word) => /^p?\d+$/.test(word))
  for (const { name, start, end } of phrases) {
    if (!isRole(name) && lists.includes(name)) covered.fill(true, start, end)
  }
  return covered
}
